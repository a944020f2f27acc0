//! All that a command tells while it works. Every report is made from these alone.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use serde::Serialize;

use super::{
    AnswerResult, CaseResult, Cause, Error, Exit, Format, HardenResult, Message, Notice, Outcome,
    Remark, ShardOfRun, StressResult, Verdict, facts,
};

#[derive(Clone, Debug, Serialize)]
pub enum Event {
    /// Begins a report. Under `--watch` each round has one, and a change may leave it unfinished.
    Started(Plan),
    /// The work turns to something else. With `steps`, the count of progress starts again.
    Stage {
        stage: Stage,
        steps: Option<usize>,
    },
    /// A step that has nothing to show, such as one input of a search.
    Step,
    /// A step too.
    Case(Box<JudgedCase>),
    /// Comes once for each program and problem, in a fixed order.
    Result(Box<Outcome>),
    /// Follows the result that it explains, and is a step too.
    Cause(Box<FoundCause>),
    /// Which of the tests in a failing input is wrong.
    Test(Box<FoundTest>),
    /// What came of looking for a change that passes.
    Fix(Box<FoundFix>),
    /// `verify` turns to a problem.
    Problem {
        name: String,
        format: Format,
        cases: usize,
    },
    Finding(Box<Remark>),
    /// A step too.
    Answer(Box<AnswerResult>),
    Stress(Box<StressResult>),
    Harden(Box<HardenResult>),
    /// From `grade`, before its results.
    Class(Box<crate::ClassRecord>),
    /// What one student is told.
    Feedback(Box<super::Feedback>),
    /// From `run --list`.
    Listed(Box<crate::ListedProblem>),
    /// From `listen`.
    Received(Box<crate::ReceivedProblem>),
    /// From `try --for-debugger`.
    Built(Box<crate::Debuggable>),
    /// From the program that `try` runs.
    Printed {
        stream: Stream,
        bytes: Vec<u8>,
    },
    Finished(Box<Summary>),
    /// `--watch` saw these change.
    Changed {
        paths: Vec<PathBuf>,
    },
    /// `--watch` takes these for the run's own work, so they start no round.
    Ignored {
        paths: Vec<PathBuf>,
    },
    /// `--watch` waits for a change.
    Watching,
    /// Is shown at once, and belongs to no report.
    Notice(Box<Notice>),
    /// It ends the command, unless that is watching.
    Error(Box<Error>),
}

impl Event {
    pub fn stage(stage: Stage) -> Self {
        Self::Stage { stage, steps: None }
    }

    pub fn stage_of(steps: usize, stage: Stage) -> Self {
        Self::Stage {
            stage,
            steps: Some(steps),
        }
    }

    pub fn finding(problem: Option<&str>, finding: impl Into<super::Finding>) -> Self {
        Self::Finding(Box::new(Remark {
            problem: problem.map(String::from),
            finding: finding.into(),
        }))
    }

    pub fn warning(problem: Option<&str>, warning: impl Into<super::Warning>) -> Self {
        Self::finding(problem, warning.into())
    }

    pub fn note(note: Message) -> Self {
        Self::finding(None, super::Finding::Holds(note))
    }

    pub fn news(news: Message) -> Self {
        Self::notice(Notice::News(news))
    }

    pub fn notice(notice: impl Into<Notice>) -> Self {
        Self::Notice(Box::new(notice.into()))
    }

    pub fn is_step(&self) -> bool {
        matches!(
            self,
            Self::Step | Self::Case(_) | Self::Answer(_) | Self::Cause(_)
        )
    }
}

/// The commands that report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReportKind {
    #[default]
    Run,
    Grade,
    Verify,
    Stress,
    Answer,
    Try,
    Generate,
    Export,
    Harden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

/// What is known before any result.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Plan {
    pub command: ReportKind,
    pub problems: Vec<PlannedProblem>,
    /// Some problem was named by its path, so its format is not a matter of course.
    pub has_outside_problems: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlannedProblem {
    pub name: String,
    pub cases: usize,
}

facts! {
    #[derive(Copy)]
    pub enum Stage {
        Building,
        Judging,
        Searching,
        Shrinking,
        Answering,
        Generating,
        Running,
        Diagnosing,
        Suggesting,
    }
}

/// A case as soon as it is judged. Its result may still skip it, if its subtask needs one that failed.
#[derive(Clone, Debug, Serialize)]
pub struct JudgedCase {
    pub problem: String,
    pub program: String,
    pub student: Option<String>,
    /// It was taken from an earlier run.
    pub reused: bool,
    pub result: CaseResult,
}

/// Why a program failed a case, or does not compile.
#[derive(Clone, Debug, Serialize)]
pub struct FoundCause {
    pub problem: String,
    pub program: String,
    pub student: Option<String>,
    pub case: Option<String>,
    pub cause: Cause,
}

#[derive(Clone, Debug, Serialize)]
pub struct FoundFix {
    pub problem: String,
    pub program: String,
    pub student: Option<String>,
    /// A case that the program fails.
    pub case: String,
    pub fix: Result<crate::Fix, crate::NoFix>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FoundTest {
    pub problem: String,
    pub program: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    pub case: String,
    #[serde(flatten)]
    pub test: crate::FailingTest,
}

/// How a command ended.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub command: ReportKind,
    pub verdict: Verdict,
    pub interrupted: bool,
    /// How many results there were.
    pub results: usize,
    pub partition: Option<ShardOfRun>,
    /// How many case results `grade` took from earlier runs.
    pub reused: Option<usize>,
    /// Absent for a stored report.
    pub elapsed: Option<Duration>,
}

impl Summary {
    pub fn exit(&self) -> Exit {
        match (self.command, self.verdict) {
            _ if self.interrupted => Exit::Interrupted,
            (_, Verdict::JudgeError) => Exit::JudgeError,
            (_, Verdict::Accepted) => Exit::Success,
            // A student's failure is a mark, not a fault of the grading.
            (ReportKind::Grade, _) if self.results > 0 => Exit::Success,
            (ReportKind::Try, Verdict::Skipped) => Exit::Success,
            (_, Verdict::Skipped) => Exit::Usage,
            _ => Exit::Failed,
        }
    }
}

/// The sending end of the channel to the reporters.
#[derive(Clone)]
pub struct Events(mpsc::SyncSender<Event>);

impl Events {
    /// A sender waits when this many are unread, so that a slow reader of stdout costs no memory.
    const MOST_UNREAD: usize = 4096;

    pub fn channel() -> (Self, mpsc::Receiver<Event>) {
        let (sender, receiver) = mpsc::sync_channel(Self::MOST_UNREAD);
        (Self(sender), receiver)
    }

    /// For a command that has nothing to report.
    pub fn unheard() -> Self {
        Self::channel().0
    }

    pub fn send(&self, event: Event) {
        // With nobody listening, there is nothing to do.
        let _ = self.0.send(event);
    }
}
