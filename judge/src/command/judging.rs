//! The part that `run` and `grade` share: judging entries, and telling of each case and result.

use judge_engine::diagnose::{Suspect, compile_error};
use judge_engine::engine::{Entry, Options, Session};
use judge_model::{Event, Outcome, PlannedProblem, Problem, ReportKind, Result, Summary, Verdict};

pub fn planned(problem: &Problem, cases: usize) -> PlannedProblem {
    PlannedProblem {
        name: problem.name.clone(),
        cases,
    }
}

/// What came of judging some entries.
pub struct Judgement {
    pub summary: Summary,
    /// The failures whose causes may be found.
    pub suspects: Vec<Suspect>,
}

/// `is_told` sees each outcome, and may keep it from the reporters.
pub fn judge(
    session: &mut Session,
    command: ReportKind,
    entries: &[Entry],
    options: Options,
    mut is_told: impl FnMut(&Outcome) -> bool + Send,
) -> Result<Judgement> {
    let events = session.events.clone();
    let (mut verdicts, mut reused) = (Vec::new(), 0);
    let mut suspects = Vec::new();
    let language_of = |entry| compile_error::language_of(&session.builder.settings, entry);
    let languages = Vec::from_iter(entries.iter().map(language_of));
    session.judge(entries, options, &mut |mut event| {
        match &mut event {
            Event::Case(case) => reused += usize::from(case.reused),
            Event::Result(outcome) => {
                let entry = &entries[verdicts.len()];
                outcome.cause =
                    compile_error::explain(languages[verdicts.len()].as_deref(), entry, outcome)
                        .map(Box::new);
                suspects.extend(Suspect::of(entry, outcome));
                verdicts.push(outcome.verdict);
                if !is_told(outcome) {
                    return;
                }
            }
            _ => {}
        }
        events.send(event);
    })?;
    let summary = Summary {
        command,
        results: verdicts.len(),
        verdict: Verdict::of_all(verdicts),
        reused: (command == ReportKind::Grade).then_some(reused),
        ..Summary::default()
    };
    Ok(Judgement { summary, suspects })
}
