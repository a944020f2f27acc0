//! Gathers what each student is told, a few students at a time.

mod examples;
mod secrets;
mod slips;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use judge_engine::diagnose::{self, Suspect};
use judge_engine::engine::{Entry, Reuse, Session};
use judge_model::text::{self, Points};
use judge_model::{
    Action, Cause, ClassRecord, Error, Event, Events, Feedback, Outcome, Result, SourceText, Stage,
    Work, WouldScore, message,
};
use judge_os::files;

use super::{PlatformSheet, Student, StudentSubmission};
use examples::Examples;

/// Enough to keep every worker busy.
const STUDENTS_AT_ONCE: usize = 24;
const MOST_SOURCE_BYTES: usize = 256 << 10;

pub struct Pages<'a> {
    pub folder: &'a Path,
    pub students: &'a [Student],
    pub class: &'a ClassRecord,
    pub platform: Option<&'a PlatformSheet>,
    pub diagnoses: bool,
    pub suggests: bool,
    pub reuse: Reuse,
}

/// One student's work on one problem, still with its secrets.
struct Draft<'a> {
    entry: &'a Entry,
    submission: &'a StudentSubmission,
    outcome: Outcome,
    would_score: Option<WouldScore>,
}

impl Pages<'_> {
    pub fn path_of(&self, student: &Student) -> PathBuf {
        self.folder.join(format!("{}.html", student.file_name))
    }

    /// Tells of each cause and each page. `entries` and `outcome_file` have each student's problems in turn.
    pub fn make(
        &self,
        session: &mut Session,
        entries: &[Entry],
        outcome_file: OutcomeFile,
    ) -> Result<()> {
        // What is judged for a page is no part of the class's report.
        let events = std::mem::replace(&mut session.events, Events::unheard());
        events.send(Event::stage_of(entries.len(), Stage::Diagnosing));
        let made = self.make_all(session, &events, entries, outcome_file);
        session.events = events;
        made
    }

    fn make_all(
        &self,
        session: &mut Session,
        events: &Events,
        entries: &[Entry],
        outcome_file: OutcomeFile,
    ) -> Result<()> {
        let mut examples = Examples::default();
        let mut judged = entries.iter().zip(outcome_file.read()?);
        for students in self.students.chunks(STUDENTS_AT_ONCE) {
            let mut drafts = Vec::new();
            let submissions = students.iter().flat_map(|student| &student.submissions);
            for (submission, (entry, outcome)) in submissions.zip(&mut judged) {
                drafts.push(Draft {
                    entry,
                    submission,
                    outcome: outcome?,
                    would_score: None,
                });
            }
            if self.diagnoses {
                find_causes(session, events, &mut drafts);
            }
            slips::find_would_scores(session, &mut drafts, self.reuse)?;

            let mut drafts = drafts.into_iter();
            for student in students {
                let mut works = Vec::new();
                for draft in drafts.by_ref().take(student.submissions.len()) {
                    tell_teacher(events, &draft);
                    works.push(self.work(session, events, &mut examples, draft));
                }
                session.check_cancel()?;
                events.send(Event::Feedback(Box::new(Feedback {
                    student: student.name.clone(),
                    path: self.path_of(student),
                    works,
                    class: self.class.for_student(&student.name),
                    upload_name: self.platform.and_then(|it| it.upload_name(student)),
                })));
            }
        }

        events.send(Event::note(message!(
            "ClassNote-PagesWritten",
            count = self.students.len(),
            folder = self.folder
        )));
        Ok(())
    }

    fn work(
        &self,
        session: &mut Session,
        events: &Events,
        examples: &mut Examples,
        draft: Draft,
    ) -> Work {
        let counterexample = self.diagnoses.then(|| examples.find(session, &draft));
        let request = draft.entry.program.as_ref().ok();
        let parts = request.and_then(|request| session.builder.ingredients(request).ok());
        let tells_place = parts.as_deref().is_some_and(secrets::is_short);
        let mut fix = None;
        if self.suggests
            && let Some(suspect) = Suspect::of(draft.entry, &draft.outcome).first()
        {
            fix = crate::suggest::tell(session, events, suspect);
        }
        let draft = Draft {
            outcome: secrets::without_secrets(draft.outcome, tells_place),
            ..draft
        };
        Work {
            sources: sources(session, &draft, parts.unwrap_or_default()),
            line_to_change: fix.map(|fix| fix.line).filter(|_| tells_place),
            would_score: draft.would_score,
            counterexample: counterexample.flatten(),
            outcome: draft.outcome,
        }
    }
}

fn tell_teacher(events: &Events, draft: &Draft) {
    if let Some(would) = draft.would_score {
        let note = message!(
            "ClassNote-WouldScore",
            student = draft.entry.student.clone().unwrap_or_default(),
            problem = draft.outcome.problem,
            slip = would.slip,
            score = Points::new(would.score, would.max_score).to_string()
        );
        events.send(Event::note(note));
    }
    // Otherwise its cause was its step.
    if draft.outcome.any_cause().is_none() {
        events.send(Event::Step);
    }
}

fn find_causes(session: &mut Session, events: &Events, drafts: &mut [Draft]) {
    let (mut suspects, mut failing) = (Vec::new(), Vec::new());
    for draft in drafts {
        if let Some(suspect) = Suspect::of(draft.entry, &draft.outcome).into_iter().next() {
            suspects.push(suspect);
            failing.push(&mut draft.outcome);
        }
    }
    diagnose::causes(session, &suspects, |index, cause| {
        let Some(cause) = cause else { return };
        let found = suspects[index].with(cause);
        let outcome = &mut *failing[index];
        let mut cases = outcome.cases.iter_mut();
        match cases.find(|case| Some(&case.name) == found.case.as_ref()) {
            Some(case) => case.set_cause(found.cause.clone()),
            None => outcome.cause = Some(found.cause.clone().into()),
        }
        events.send(Event::Cause(found.into()));
    });
}

/// `parts` are the files that the program is made of.
fn sources(session: &Session, draft: &Draft, parts: Vec<PathBuf>) -> Vec<SourceText> {
    let submission = draft.submission;
    let Some(main) = submission.handed_in() else {
        return Vec::new();
    };
    let mut paths = vec![main.path.clone()];
    if let Some(Cause { file, .. }) = draft.outcome.any_cause()
        && *file != text::shown(&main.path)
    {
        let is_own =
            |path: &PathBuf| !main.lies_among_others && path.starts_with(files::parent(&main.path));
        let holds_cause = |path: &PathBuf| is_own(path) && text::shown(path) == *file;
        paths.extend(parts.into_iter().find(holds_cause));
    }
    // What is handed in for an output-only problem may equal the expected outputs.
    paths.retain(|path| {
        !draft.entry.problem.output_only || path.is_file() && session.builder.is_source(path)
    });
    paths.iter().map(|path| source_text(path)).collect()
}

fn source_text(path: &Path) -> SourceText {
    let mut bytes = files::head(path, MOST_SOURCE_BYTES as u64 + 1);
    let is_cut = bytes.len() > MOST_SOURCE_BYTES;
    if is_cut {
        let last_line_end = bytes.iter().rposition(|&byte| byte == b'\n');
        bytes.truncate(last_line_end.unwrap_or(MOST_SOURCE_BYTES));
    }
    SourceText {
        name: text::shown(path),
        text: text::decode(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes).into()),
        is_cut,
    }
}

pub struct OutcomeFile {
    /// It has no name, so it goes when the judge does.
    file: BufWriter<File>,
    trouble: Option<io::Error>,
}

impl OutcomeFile {
    pub fn new() -> Result<Self> {
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile().map_err(trouble)?),
            trouble: None,
        })
    }

    /// A failure is told by [`OutcomeFile::read`], since the marks do not depend on it.
    pub fn add(&mut self, outcome: &Outcome) {
        let written = serde_json::to_writer(&mut self.file, outcome).map_err(io::Error::from);
        if let Err(cause) = written.and_then(|()| writeln!(self.file)) {
            self.trouble.get_or_insert(cause);
        }
    }

    fn read(self) -> Result<impl Iterator<Item = Result<Outcome>>> {
        if let Some(cause) = self.trouble {
            return Err(trouble(cause));
        }
        let mut file = self
            .file
            .into_inner()
            .map_err(|it| trouble(it.into_error()))?;
        file.rewind().map_err(trouble)?;
        let parse = |line: io::Result<String>| Ok(serde_json::from_str(&line?)?);
        Ok(BufReader::new(file)
            .lines()
            .map(move |line| parse(line).map_err(trouble)))
    }
}

fn trouble(cause: io::Error) -> Error {
    Error::io(Action::WriteIn, &std::env::temp_dir(), &cause)
}
