//! All that one command found, gathered from its events.

use std::path::PathBuf;

use serde::Serialize;

use crate::{
    AnswerResult, BadEnding, CaseResult, ClassRecord, Event, Finding, FoundCause, HardenResult,
    MinorMistake, Outcome, Plan, PlannedProblem, Reason, Remark, StressResult, Summary, message,
};

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Until the command has finished, only its `command` holds.
    pub summary: Summary,
    pub remarks: Vec<Remark>,
    pub results: Vec<Outcome>,
    pub answers: Vec<AnswerResult>,
    pub stress: Option<StressResult>,
    pub harden: Option<HardenResult>,
    pub class: ClassRecord,
}

impl Report {
    pub fn take_in(&mut self, event: Event) {
        match event {
            Event::Started(plan) => {
                *self = Self::default();
                self.summary.command = plan.command;
            }
            Event::Result(outcome) => self.results.push(*outcome),
            Event::Cause(found) => self.attach(*found),
            Event::Fix(found) => {
                if let Some(details) = self.details_of(
                    (&found.problem, &found.program, &found.student),
                    &found.case,
                ) {
                    details.fix = found.fix.ok();
                }
            }
            Event::Test(found) => {
                if let Some(details) = self.details_of(
                    (&found.problem, &found.program, &found.student),
                    &found.case,
                ) {
                    details.test = Some(found.test);
                }
            }
            Event::Finding(remark) => self.remarks.push(*remark),
            Event::Answer(answer) => self.answers.push(*answer),
            Event::Stress(stress) => self.stress = Some(*stress),
            Event::Harden(result) => self.harden = Some(*result),
            Event::Class(class) => self.class = *class,
            Event::Finished(summary) => self.summary = *summary,
            _ => {}
        }
    }

    fn attach(&mut self, found: FoundCause) {
        if let Some(example) = self.stress.as_mut().and_then(|it| it.found.as_mut()) {
            return example.result.set_cause(found.cause);
        }
        let is_meant = |outcome: &&mut Outcome| {
            (&outcome.problem, &outcome.program, &outcome.student)
                == (&found.problem, &found.program, &found.student)
        };
        let Some(outcome) = self.results.iter_mut().rfind(is_meant) else {
            return;
        };
        if outcome.student.is_some() && found.cause.is_undefined() {
            let line = found.cause.line.map(|line| format!(":{line}"));
            let place = found.cause.file.clone() + &line.unwrap_or_default();
            outcome
                .warnings
                .push(message!("ClassWarning-UndefinedBehaviour", place).into());
        }
        let Some(name) = found.case else {
            outcome.cause = Some(Box::new(found.cause));
            return;
        };
        if let Some(case) = outcome.cases.iter_mut().find(|case| case.name == name) {
            case.set_cause(found.cause);
        }
    }

    /// Those of the counterexample, or of one case of one result.
    fn details_of(
        &mut self,
        result: (&String, &String, &Option<String>),
        case: &str,
    ) -> Option<&mut super::Details> {
        let is_meant = |outcome: &&mut Outcome| {
            (&outcome.problem, &outcome.program, &outcome.student) == result
        };
        let of_stress = self.stress.as_mut().and_then(|it| it.found.as_mut());
        let outcome = self.results.iter_mut().rfind(is_meant);
        let judged = outcome.and_then(|it| it.cases.iter_mut().find(|it| it.name == case));
        Some(
            of_stress
                .map(|it| &mut it.result)
                .or(judged)?
                .details
                .get_or_insert_default(),
        )
    }

    /// The events that give this report again.
    pub fn into_events(self) -> impl Iterator<Item = Event> {
        let planned = |outcome: &Outcome| PlannedProblem {
            name: outcome.problem.clone(),
            cases: outcome.cases.len(),
        };
        let plan = Plan {
            command: self.summary.command,
            problems: self.results.iter().map(planned).collect(),
            has_outside_problems: false,
        };
        let remarks = self.remarks.into_iter().map(Box::new).map(Event::Finding);
        let results = self.results.into_iter().map(Box::new).map(Event::Result);
        let answers = self.answers.into_iter().map(Box::new).map(Event::Answer);
        let stress = self.stress.map(Box::new).map(Event::Stress);
        let class = (!self.class.students.is_empty()).then(|| Event::Class(self.class.into()));
        [Event::Started(plan)]
            .into_iter()
            .chain(class)
            .chain(remarks)
            .chain(results)
            .chain(answers)
            .chain(stress)
            .chain([Event::Finished(self.summary.into())])
    }

    /// What `verify` found wrong with the problems.
    pub fn faults(&self) -> impl Iterator<Item = &Remark> {
        self.remarks_that(|finding| matches!(finding, Finding::Fault(_)))
    }

    /// What `verify` found to hold.
    pub fn confirmations(&self) -> impl Iterator<Item = &Remark> {
        self.remarks_that(|finding| matches!(finding, Finding::Holds(_)))
    }

    /// Those that belong to no one result.
    pub fn warnings(&self) -> impl Iterator<Item = &Remark> {
        self.remarks_that(|finding| matches!(finding, Finding::Warning(_)))
    }

    fn remarks_that(&self, is_wanted: fn(&Finding) -> bool) -> impl Iterator<Item = &Remark> {
        let remarks = self.remarks.iter();
        remarks.filter(move |remark| is_wanted(&remark.finding))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Feedback {
    pub student: String,
    /// Where the page goes.
    pub path: PathBuf,
    /// One for each problem.
    pub works: Vec<Work>,
    /// It has no other student.
    pub class: ClassRecord,
    /// What the platform wants the page to be called in a zip.
    pub upload_name: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Work {
    /// A secret case has a name, a verdict and limits, but no input or output.
    pub outcome: Outcome,
    /// The handed-in file, and any other of the student's that holds the cause.
    pub sources: Vec<SourceText>,
    /// Where `--suggest` found a change that passes.
    pub line_to_change: Option<u32>,
    pub would_score: Option<WouldScore>,
    /// How the program does on an input that is none of the problem's.
    pub counterexample: Option<CaseResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SourceText {
    /// As a cause names it.
    pub name: String,
    pub text: String,
    pub is_cut: bool,
}

/// What a program earns once one slip is set aside.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WouldScore {
    pub slip: MinorMistake,
    pub score: f64,
    pub max_score: f64,
}

/// Whether a reason holds only names and limits, and nothing that the program or a checker chose.
pub fn tells_nothing_of_case(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::Skipped(_)
            | Reason::NoOutputFile { .. }
            | Reason::InteractorFlooded
            | Reason::Ending(
                BadEnding::TooMuchStdout { .. }
                    | BadEnding::TooMuchInFiles { .. }
                    | BadEnding::TooMuchOutputInAll { .. }
                    | BadEnding::TooManyProcesses { .. }
            )
    )
}
