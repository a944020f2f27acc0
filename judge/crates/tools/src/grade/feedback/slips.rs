//! Judges a program again without the one slip that cost its marks. The real mark stays.

use std::sync::Arc;

use judge_engine::engine::{Entry, Options, Reuse, Session};
use judge_model::{
    Cause, Event, FileMistake, MinorMistake, Mistake, Problem, Result, Verdict, WouldScore,
};

use super::Draft;

pub fn find_would_scores(session: &mut Session, drafts: &mut [Draft], reuse: Reuse) -> Result<()> {
    let (mut entries, mut slips) = (Vec::new(), Vec::new());
    for (index, draft) in drafts.iter().enumerate() {
        if let Some((slip, mut entry)) = without_slip(session, draft) {
            // Results are stored by student, and these must not replace the real ones.
            entry.student = draft
                .entry
                .student
                .as_ref()
                .map(|it| format!("{it}\0{slip:?}"));
            entries.push(entry);
            slips.push((index, slip));
        }
    }

    let mut slips = slips.into_iter();
    let options = Options {
        reuse,
        ..Options::default()
    };
    session.judge(&entries, options, &mut |event| {
        if let Event::Result(outcome) = event
            && let Some((index, slip)) = slips.next()
            && outcome.verdict != Verdict::JudgeError
            && outcome.score > drafts[index].outcome.score
        {
            drafts[index].would_score = Some(WouldScore {
                slip,
                score: outcome.score,
                max_score: outcome.max_score,
            });
        }
    })?;
    session.check_cancel()
}

fn without_slip(session: &Session, draft: &Draft) -> Option<(MinorMistake, Entry)> {
    let (problem, label) = (&draft.entry.problem, draft.entry.label.clone());
    if let Some(source) = &draft.submission.misnamed {
        let request = source.request(&session.builder, problem);
        return Some((
            MinorMistake::FileName,
            Entry::new(problem.clone(), label, Ok(request)),
        ));
    }

    let request = draft.entry.program.as_ref().ok()?;
    let Cause { mistake, .. } = draft.outcome.any_cause()?;
    match mistake {
        Mistake::WrongFiles { input, output } => {
            let problem = Arc::new(with_files(problem, input, output)?);
            let entry = Entry::new(problem, label, Ok(request.clone()));
            Some((MinorMistake::InputOrOutputFile, entry))
        }
        Mistake::OlderStandard { standard, .. } => {
            let entry = Entry::new(problem.clone(), label, Ok(request.by_standard(standard)));
            Some((MinorMistake::Standard, entry))
        }
        _ => None,
    }
}

/// The problem as the program took it to be. None, if its source does not spell a name out.
fn with_files(
    problem: &Problem,
    input: &Option<FileMistake>,
    output: &Option<FileMistake>,
) -> Option<Problem> {
    let used = |slip: &Option<FileMistake>, wanted: Option<&str>| match slip {
        None => Some(wanted.map(String::from)),
        Some(FileMistake::ReadsStdin { .. } | FileMistake::WritesStdout { .. }) => Some(None),
        Some(
            FileMistake::ReadsFile { name }
            | FileMistake::WritesFile { name }
            | FileMistake::ReadsOther { name, .. }
            | FileMistake::WritesOther { name, .. },
        ) => name.clone().filter(|name| is_plain(name)).map(Some),
    };
    let task = &problem.cases.first()?.rules.task;
    let (input, output) = (
        used(input, task.input_file())?,
        used(output, task.output_file())?,
    );
    let mut problem = problem.clone();
    problem.use_files(input, output);
    Some(problem)
}

/// The student chose the name, and the judge will write a file of it.
fn is_plain(name: &str) -> bool {
    !name.contains(['/', '\\', ':']) && !name.trim_matches('.').is_empty()
}
