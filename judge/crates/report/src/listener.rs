//! The thread that takes events off the channel and hands them to the reporters.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use judge_model::{
    Error, Event, Events, Exit, Outcome, Quoted, Report, ReportKind, Result, Stage, Verdict,
    message,
};

use crate::authorship::{student_keys, write_sealed};
use crate::catalogue::Locale;
use crate::locale::Locales;
use crate::outputs::{OutputFormat, Outputs};

/// Waking this thread for every event would cost a good part of a tiny case, so it naps while they flow.
const NAP: Duration = Duration::from_millis(10);

/// Reporters at work, until [`Listening::finish`].
pub struct Listening {
    events: Events,
    thread: JoinHandle<Option<Exit>>,
}

impl Listening {
    pub fn start(outputs: &Outputs, locales: Locales, save: Save) -> Result<Self> {
        let (events, receiver) = Events::channel();
        let listener = Listener {
            reporters: outputs.reporters(locales, save),
            progress: Progress::new(locales.stderr, outputs.format != OutputFormat::Events),
            keeps_cases: outputs.need_cases(),
            report: Report::default(),
            trouble: None,
        };
        let thread = thread::Builder::new().spawn(move || listener.listen(&receiver));
        let thread =
            thread.map_err(|cause| Error::judge(message!("CommandError-NoThread", cause)))?;
        Ok(Self { events, thread })
    }

    pub fn events(&self) -> &Events {
        &self.events
    }

    /// Waits until all is shown and written. Every clone of the sender must be gone.
    /// Returns the exit code of a failure to write, which has then been told as an error.
    pub fn finish(self) -> Option<Exit> {
        drop(self.events);
        self.thread.thread().unpark();
        let joined = self.thread.join();
        joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

struct Listener {
    reporters: Vec<Box<dyn Reporter>>,
    progress: Progress,
    keeps_cases: bool,
    report: Report,
    /// The first thing that a reporter could not write.
    trouble: Option<Error>,
}

impl Listener {
    fn listen(mut self, receiver: &Receiver<Event>) -> Option<Exit> {
        let mut is_flowing = false;
        while let Some(event) = next_event(receiver, is_flowing) {
            is_flowing = event.is_step();
            self.hand_on(event);
        }
        self.tell_trouble()
    }

    fn tell_trouble(&mut self) -> Option<Exit> {
        let trouble = self.trouble.take()?;
        let exit = trouble.exit();
        self.tell_all(&Event::Error(trouble.into()));
        Some(exit)
    }

    fn hand_on(&mut self, mut event: Event) {
        // A watch goes on after a report could not be written.
        if let Event::Watching = event {
            self.tell_trouble();
        }
        if let Event::Stage {
            stage: Stage::Diagnosing,
            ..
        } = event
        {
            self.progress.clear();
            self.show_report(|reporter, report| reporter.interim(report));
        }
        self.progress.follow(&event);
        self.tell_all(&event);
        if let Event::Result(outcome) = &mut event
            && self.report.summary.command == ReportKind::Grade
            && !self.keeps_cases
        {
            keep_only_the_mark(outcome);
        }
        let has_finished = matches!(event, Event::Finished(_));
        self.report.take_in(event);
        if has_finished {
            self.show_report(|reporter, report| reporter.finish(report));
        }
    }

    fn show_report(&mut self, show: fn(&mut dyn Reporter, &Report) -> Result<()>) {
        for reporter in &mut self.reporters {
            if let Err(trouble) = show(&mut **reporter, &self.report) {
                self.trouble.get_or_insert(trouble);
            }
        }
    }

    fn tell_all(&mut self, event: &Event) {
        let tell = || {
            for reporter in &mut self.reporters {
                if let Err(trouble) = reporter.hear(event) {
                    self.trouble.get_or_insert(trouble);
                }
            }
        };
        self.progress.make_room_for(event, tell);
    }
}

/// None, once every sender has gone.
fn next_event(receiver: &Receiver<Event>, is_flowing: bool) -> Option<Event> {
    if is_flowing {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => thread::park_timeout(NAP),
            other => return other.ok(),
        }
    }
    receiver.recv().ok()
}

/// A class's table needs no more, which keeps memory flat for a large class.
fn keep_only_the_mark(outcome: &mut Outcome) {
    if outcome.verdict != Verdict::JudgeError {
        outcome.cases = Vec::new();
    }
    if outcome.verdict == Verdict::CompileError {
        outcome.unjudged = Some(Box::new(Quoted::new("").into()));
    }
}

const TEMPLATE: &str = "{msg:9} [{bar:30}] {pos}/{len}  {elapsed}";
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    locale: Locale,
    is_shown: bool,
    /// There from a command's first stage to its end.
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(locale: Locale, is_wanted: bool) -> Self {
        Self {
            locale,
            is_shown: is_wanted && io::stderr().is_terminal(),
            bar: None,
        }
    }

    pub fn follow(&mut self, event: &Event) {
        match event {
            // The program has the screen from here on.
            Event::Stage {
                stage: Stage::Running,
                ..
            } => self.clear(),
            Event::Stage { stage, steps } if self.is_shown => {
                let bar = self.bar.get_or_insert_with(new_bar);
                bar.set_message(self.locale.say(stage));
                if let Some(steps) = steps {
                    bar.set_length(*steps as u64);
                    bar.set_position(0);
                }
            }
            Event::Finished(_) | Event::Changed { .. } | Event::Watching | Event::Error(_) => {
                self.clear();
            }
            _ => {
                if let Some(bar) = &self.bar
                    && event.is_step()
                {
                    bar.inc(1);
                }
            }
        }
    }

    /// Takes the bar off the screen while an event that may print something is told.
    pub fn make_room_for(&self, event: &Event, mut tell: impl FnMut()) {
        match (&self.bar, event) {
            (None, _) | (_, Event::Step | Event::Case(_) | Event::Stage { .. }) => tell(),
            (Some(bar), _) => bar.suspend(tell),
        }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar() -> ProgressBar {
    let bar = ProgressBar::new(0);
    if let Ok(style) = ProgressStyle::with_template(TEMPLATE) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.enable_steady_tick(TICK);
    bar
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

pub trait Reporter: Send {
    /// Hears of an event as it happens.
    fn hear(&mut self, _event: &Event) -> Result<()> {
        Ok(())
    }

    /// Gets all that was heard so far, once the verdicts are in and only their causes are to come.
    fn interim(&mut self, _report: &Report) -> Result<()> {
        Ok(())
    }

    /// Gets all that was heard, once the command or a round of `--watch` has finished.
    fn finish(&mut self, _report: &Report) -> Result<()> {
        Ok(())
    }
}

/// Writes a file whole or not at all, with what the last argument gives.
///
/// A file that cannot tell its own author comes with the keys of its students, to be remembered.
pub type Save =
    fn(&Path, Option<Vec<String>>, &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()>;

/// How a file will be known as the judge's own.
#[derive(Clone, Copy, PartialEq)]
pub enum KnownBy {
    Seal,
    Cells,
    Record,
}

/// A reporter that writes one file at the end.
pub struct FileReporter {
    pub path: PathBuf,
    pub locale: Locale,
    pub write: fn(&Report, Locale, &mut dyn Write) -> io::Result<()>,
    pub known_by: KnownBy,
    pub save: Save,
}

impl Reporter for FileReporter {
    fn finish(&mut self, report: &Report) -> Result<()> {
        // Half of a class's scores must not replace the whole.
        let is_class = report.summary.command == ReportKind::Grade;
        if report.summary.interrupted
            && (self.known_by != KnownBy::Seal || is_class && self.path.exists())
        {
            return Ok(());
        }
        let write = |writer: &mut dyn Write| (self.write)(report, self.locale, writer);
        let students = || report.results.iter().flat_map(|outcome| &outcome.student);
        match self.known_by {
            KnownBy::Seal => (self.save)(&self.path, None, &|writer| {
                write_sealed(writer, students(), write)
            }),
            KnownBy::Cells => (self.save)(&self.path, None, &write),
            KnownBy::Record => (self.save)(&self.path, Some(student_keys(report)), &write),
        }
    }
}
