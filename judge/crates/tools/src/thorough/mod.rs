//! `--thorough`: the checks before submitting, of a program that passes its cases.

mod patterns;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use judge_engine::build::{BuildRequest, Profile};
use judge_engine::diagnose::Suspect;
use judge_engine::engine::{Entry, Options, Session};
use judge_model::*;
use judge_model::{Message, message};
use judge_os::files;
use judge_run::run::Worker;

use crate::stress;

#[derive(Default)]
pub struct Checklist {
    pub findings: Vec<Message>,
    /// The case on which a check failed.
    pub failure: Option<CaseResult>,
    pub suspects: Vec<Suspect>,
}

struct Checker<'a> {
    session: &'a mut Session,
    entry: &'a Entry,
    request: &'a BuildRequest,
    /// Every constraint has its place, so an input that is made breaks none.
    are_inputs_valid: bool,
    list: Checklist,
}

pub fn check(
    session: &mut Session,
    entry: &Entry,
    outcome: &Outcome,
    are_inputs_valid: bool,
) -> Result<Checklist> {
    let Ok(request) = &entry.program else {
        return Ok(Checklist::default());
    };
    let mut checker = Checker {
        session,
        entry,
        request,
        are_inputs_valid,
        list: Checklist::default(),
    };
    let case = outcome
        .failures()
        .next()
        .map_or(&outcome.problem, |it| &it.name)
        .clone();
    let mut has_failed = outcome.verdict.is_failure();
    let finding = if has_failed {
        message!("CheckFinding-Failed", verdict = outcome.verdict, case)
    } else {
        message!("CheckFinding-Passed")
    };
    checker.list.findings.push(message!(
        "ShapeNews-Checked",
        check = ThoroughCheck::Cases,
        finding
    ));

    for check in [
        ThoroughCheck::Sanitizers,
        ThoroughCheck::LargestInputs,
        ThoroughCheck::StressTest,
    ] {
        let finding = match check {
            _ if has_failed => message!("CheckFinding-AfterFailure"),
            ThoroughCheck::Sanitizers => checker.under_sanitizers()?,
            ThoroughCheck::LargestInputs => checker.on_largest_inputs()?,
            _ => checker.against_brute_force()?,
        };
        has_failed |= checker.list.failure.is_some();
        checker
            .list
            .findings
            .push(message!("ShapeNews-Checked", check, finding));
    }
    Ok(checker.list)
}

impl Checker<'_> {
    fn under_sanitizers(&mut self) -> Result<Message> {
        let Some(request) = self.with_sanitizers()? else {
            return Ok(message!("CheckFinding-NoSanitizers"));
        };
        let (entry, outcome) = self.judge(self.entry.problem.clone(), request)?;
        let crash = outcome
            .failures()
            .find(|it| it.verdict == Verdict::RuntimeError)
            .cloned();
        Ok(crash.map_or(message!("CheckFinding-Passed"), |result| {
            self.fail(&entry, result)
        }))
    }

    fn with_sanitizers(&self) -> Result<Option<BuildRequest>> {
        let request = self.request.in_profile(Profile::Checked);
        let worker = &mut Worker::new(self.session.cancel.clone());
        let built = self.session.builder.prepare_with(worker, &request)?;
        Ok(built
            .is_ok_and(|program| program.has_checks)
            .then_some(request))
    }

    fn on_largest_inputs(&mut self) -> Result<Message> {
        let problem = Arc::new(Problem {
            cases: self.largest_cases()?,
            scoring: None,
            ..Problem::clone(&self.entry.problem)
        });
        if problem.cases.is_empty() {
            return Ok(message!("CheckFinding-NoConstraints"));
        }
        let (entry, plain) = self.judge(problem.clone(), self.request.clone())?;
        let mut failure = plain
            .failures()
            .next()
            .cloned()
            .map(|result| (entry, result));
        if failure.is_none()
            && let Some(request) = self.with_sanitizers()?
        {
            // The checks take time and memory, so only a crash counts.
            let (entry, checked) = self.judge(problem.clone(), request)?;
            let crash = checked
                .failures()
                .find(|it| it.verdict == Verdict::RuntimeError);
            failure = crash.cloned().map(|result| (entry, result));
        }

        Ok(match failure {
            Some((entry, result)) if self.are_inputs_valid => self.fail(&entry, result),
            Some((_, result)) => {
                let case = problem.cases.iter().find(|case| case.name == result.name);
                let input = case.map_or(PathBuf::new(), |case| case.input.path().into());
                message!("CheckFinding-Doubtful", verdict = result.verdict, input)
            }
            None => message!(
                "CheckFinding-PassedWithin",
                is_sure = self.are_inputs_valid,
                time = Duration::from_millis(
                    plain
                        .cases
                        .iter()
                        .map(|it| it.cpu_ms.ceil() as u64)
                        .max()
                        .unwrap_or(0),
                ),
                memory = Size(
                    plain
                        .cases
                        .iter()
                        .map(|it| it.memory_kib << 10)
                        .max()
                        .unwrap_or(0),
                )
            ),
        })
    }

    /// They are kept in the cache, so that the user can run one again.
    fn largest_cases(&self) -> Result<Vec<Case>> {
        let problem = &self.entry.problem;
        let Some(shape) = problem
            .shape
            .as_deref()
            .filter(|_| !problem.rules.task.is_interactive())
        else {
            return Ok(Vec::new());
        };
        let mut rules = Rules::clone(&problem.rules);
        rules.checkers.clear();
        rules.runs_unanswered = true;
        let rules = Arc::new(rules);

        let mut cases = Vec::new();
        for patterns::Pattern { name, shape, order } in patterns::of(shape) {
            if let Some(input) = judge_shape::make(&shape, order, &|| self.session.cancel.is_set())
            {
                let path = self
                    .session
                    .builder
                    .cache
                    .keep_input("largest", input.as_bytes())?;
                cases.push(Case::of_input(
                    format!("largest/{name}"),
                    Input::Scratch(path),
                    rules.clone(),
                ));
            }
        }
        Ok(cases)
    }

    fn against_brute_force(&mut self) -> Result<Message> {
        let mut problem = Problem::clone(&self.entry.problem);
        problem.reference = problem
            .reference
            .or_else(|| self.brute_force().map(ProgramRef::Path));
        if problem.reference.is_none() || problem.rules.task.is_interactive() {
            return Ok(message!("CheckFinding-NoReference"));
        }
        let Some(found) = stress::small_counterexample(self.session, &problem, self.request)?
        else {
            return Ok(message!("CheckFinding-Passed"));
        };
        let input = self
            .session
            .builder
            .cache
            .keep_input("stress", found.shrunk.text.as_bytes())?;
        let is_sure =
            self.are_inputs_valid && (problem.shape.is_some() || problem.generator.is_some());
        if !is_sure {
            return Ok(message!(
                "CheckFinding-Doubtful",
                verdict = found.result.verdict,
                input
            ));
        }
        let name = text::shown(&input);
        Ok(self.fail(
            self.entry,
            CaseResult {
                name,
                ..found.result
            },
        ))
    }

    fn brute_force(&self) -> Option<PathBuf> {
        let ProgramRef::Path(source) = &self.request.program else {
            return None;
        };
        let mut beside = files::list(files::parent(source)).ok()?.into_iter();
        beside.find(|path| {
            files::stem(path) == "brute" && path != source && self.session.builder.is_source(path)
        })
    }

    fn judge(&mut self, problem: Arc<Problem>, request: BuildRequest) -> Result<(Entry, Outcome)> {
        let is_plain = request == *self.request;
        let entries = [Entry::new(problem, self.entry.label.clone(), Ok(request))];
        // A program that is too slow would take its whole limit on each pattern.
        let options = Options {
            fail_fast: is_plain,
            ..Options::default()
        };
        let outcome = self.session.outcomes(&entries, options)?.pop();
        let [entry] = entries;
        Ok((entry, outcome.unwrap_or_default()))
    }

    fn fail(&mut self, entry: &Entry, result: CaseResult) -> Message {
        let (verdict, case) = (result.verdict, result.name.clone());
        let mut outcome = Outcome {
            problem: entry.problem.name.clone(),
            program: entry.label.clone(),
            cases: vec![result],
            ..Outcome::default()
        };
        outcome.settle(None, &[0], 1);
        self.list.suspects = Suspect::of(entry, &outcome);
        self.list.failure = outcome.cases.pop();
        message!("CheckFinding-Failed", verdict, case)
    }
}
