//! The thread that takes events off the channel and hands them to the reporters.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use judge_model::{
    Error, Event, Events, Exit, Outcome, Quoted, Report, ReportKind, Result, Stage, Verdict,
    message,
};

use super::locale::Locales;
use super::outputs::{OutputFormat, Outputs};
use super::progress::Progress;
use super::reporter::{Reporter, Save};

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
