//! `--format events`: each event as a line of JSON, as it happens.

use std::io::{self, BufWriter, Write};

use judge_model::{
    Event, Finding, PlannedProblem, Remark, ReportKind, Result, ShardOfRun, Stage, Stream, Summary,
    Verdict, text,
};
use serde::Serialize;

use super::authoring::{AnswerJson, StressJson};
use super::case::{CaseJson, CauseJson};
use super::run::ResultJson;
use super::{HardenJson, SCHEMA, write_line};
use crate::catalogue::Locale;
use crate::console::printed;
use crate::listener::Reporter;

pub struct EventLines(pub Locale);

impl EventLines {
    pub fn write(&self, event: &Event, writer: &mut dyn Write) -> io::Result<()> {
        write_line(&EventJson::new(event, self.0), writer)
    }
}

impl Reporter for EventLines {
    fn hear(&mut self, event: &Event) -> Result<()> {
        printed(self.write(event, &mut BufWriter::new(io::stdout().lock())))
    }
}

/// An [`Event`] with its facts put into words.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventJson<'a> {
    Started {
        schema: u32,
        command: ReportKind,
        problems: &'a [PlannedProblem],
    },
    Stage {
        stage: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        steps: Option<usize>,
    },
    Step,
    Case {
        problem: &'a str,
        program: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        student: Option<&'a str>,
        reused: bool,
        #[serde(flatten)]
        result: CaseJson,
    },
    Result(Box<ResultJson>),
    Cause {
        problem: &'a str,
        program: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        student: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        case: Option<&'a str>,
        #[serde(flatten)]
        cause: CauseJson,
    },
    Test(&'a judge_model::FoundTest),
    Suggestion {
        problem: &'a str,
        program: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        student: Option<&'a str>,
        case: &'a str,
        #[serde(flatten)]
        fix: Option<&'a judge_model::Fix>,
        /// Why there is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    },
    Problem {
        problem: &'a str,
        format: String,
        cases: usize,
    },
    Finding {
        kind: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        problem: Option<&'a str>,
        message: String,
    },
    Answer(AnswerJson),
    Stress(Box<StressJson>),
    Harden(HardenJson<'a>),
    Feedback {
        student: &'a str,
        path: String,
    },
    Class(&'a judge_model::ClassRecord),
    Listed(&'a judge_model::ListedProblem),
    Received(&'a judge_model::ReceivedProblem),
    Built(&'a judge_model::Debuggable),
    Printed {
        stream: Stream,
        text: String,
    },
    Finished {
        verdict: Verdict,
        interrupted: bool,
        exit_code: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        elapsed_ms: Option<u128>,
        #[serde(skip_serializing_if = "Option::is_none")]
        partition: Option<&'a ShardOfRun>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reused: Option<usize>,
    },
    Changed {
        paths: Vec<String>,
    },
    Ignored {
        paths: Vec<String>,
    },
    Watching,
    Notice {
        message: String,
    },
    Error {
        message: String,
        exit_code: u8,
        /// The folder that `judge trust` would have to be given.
        #[serde(skip_serializing_if = "Option::is_none")]
        needs_trust: Option<String>,
    },
}

fn name_of(stage: Stage) -> &'static str {
    match stage {
        Stage::Building => "building",
        Stage::Judging => "judging",
        Stage::Searching => "searching",
        Stage::Shrinking => "shrinking",
        Stage::Answering => "answering",
        Stage::Generating => "generating",
        Stage::Running => "running",
        Stage::Diagnosing => "diagnosing",
        Stage::Suggesting => "suggesting",
    }
}

impl<'a> EventJson<'a> {
    fn new(event: &'a Event, locale: Locale) -> Self {
        match event {
            Event::Started(plan) => Self::Started {
                schema: SCHEMA,
                command: plan.command,
                problems: &plan.problems,
            },
            &Event::Stage { stage, steps } => Self::Stage {
                stage: name_of(stage),
                steps,
            },
            Event::Step => Self::Step,
            Event::Case(case) => Self::Case {
                problem: &case.problem,
                program: &case.program,
                student: case.student.as_deref(),
                reused: case.reused,
                result: CaseJson::new(&case.result, locale),
            },
            Event::Result(outcome) => Self::Result(ResultJson::new(outcome, locale).into()),
            Event::Cause(found) => Self::Cause {
                problem: &found.problem,
                program: &found.program,
                student: found.student.as_deref(),
                case: found.case.as_deref(),
                cause: CauseJson::new(&found.cause, locale),
            },
            Event::Test(found) => Self::Test(found),
            Event::Fix(found) => Self::Suggestion {
                problem: &found.problem,
                program: &found.program,
                student: found.student.as_deref(),
                case: &found.case,
                fix: found.fix.as_ref().ok(),
                message: found.fix.as_ref().err().map(|why| locale.say(why)),
            },
            Event::Problem {
                name,
                format,
                cases,
            } => Self::Problem {
                problem: name,
                format: Locale::English.say(format),
                cases: *cases,
            },
            Event::Finding(remark) => Self::finding(remark, locale),
            Event::Answer(answer) => Self::Answer(AnswerJson::new(answer, locale)),
            Event::Stress(stress) => Self::Stress(StressJson::new(stress, locale).into()),
            Event::Feedback(feedback) => Self::Feedback {
                student: &feedback.student,
                path: text::shown(&feedback.path),
            },
            Event::Harden(result) => Self::Harden(HardenJson::new(result)),
            Event::Printed { stream, bytes } => Self::Printed {
                stream: *stream,
                text: String::from_utf8_lossy(bytes).into_owned(),
            },
            Event::Finished(summary) => Self::finished(summary),
            Event::Changed { paths } => Self::Changed {
                paths: paths.iter().map(|path| text::shown(path)).collect(),
            },
            Event::Ignored { paths } => Self::Ignored {
                paths: paths.iter().map(|path| text::shown(path)).collect(),
            },
            Event::Class(class) => Self::Class(class),
            Event::Listed(problem) => Self::Listed(problem),
            Event::Received(problem) => Self::Received(problem),
            Event::Built(program) => Self::Built(program),
            Event::Watching => Self::Watching,
            Event::Notice(notice) => Self::Notice {
                message: locale.say(notice),
            },
            Event::Error(error) => Self::Error {
                message: locale.say(error),
                exit_code: error.exit() as u8,
                needs_trust: error
                    .lacking_trust()
                    .map(|(folder, _)| text::absolute(folder)),
            },
        }
    }

    fn finding(remark: &'a Remark, locale: Locale) -> Self {
        Self::Finding {
            kind: match remark.finding {
                Finding::Holds(_) => "note",
                Finding::Warning(_) => "warning",
                Finding::Fault(_) => "fault",
            },
            problem: remark.problem.as_deref(),
            message: locale.say(&remark.finding),
        }
    }

    fn finished(summary: &'a Summary) -> Self {
        Self::Finished {
            verdict: summary.verdict,
            interrupted: summary.interrupted,
            exit_code: summary.exit() as u8,
            elapsed_ms: summary.elapsed.map(|elapsed| elapsed.as_millis()),
            partition: summary.partition.as_ref(),
            reused: summary.reused,
        }
    }
}
