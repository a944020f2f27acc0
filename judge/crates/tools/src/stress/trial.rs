//! One input's way through the validator, the reference and the solution.

use std::time::{Duration, Instant};

use judge_engine::build::BuildRequest;
use judge_engine::engine::{Session, save_output};
use judge_engine::excerpts;
use judge_engine::forking::Forker;
use judge_engine::verdicts::{self, Audience, Job, Judged, ToolChoice, Toolbox};
use judge_engine::workspace::Cache;
use judge_model::{
    Action, Case, CaseResult, Counterexample, Draw, Error, Input, IoContext, KeptInput, Problem,
    Program, Result, Role, SavedOutput, ToolError, Validator, Verdict,
};
use judge_run::compare::Bytes;
use judge_run::run::{Lease, Worker};

use super::recall::{Question, Recall};
use super::{Effort, Extrapolation, Found, Quota, Source, minimize, search};

const CASE_NAME: &str = "stress";
/// Where a candidate lies among its worker's private files, until the next replaces it.
const INPUT_FILE: &str = "input";
/// A debug build is slow, so it gets no larger input.
const LARGEST_CHECKED: usize = 256 * 1024;

/// What stays the same from one input to the next.
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub tools: &'a Toolbox,
    pub solution: &'a Program,
    /// Where nothing says what is right, this build may still show what is undefined.
    pub checked: Option<&'a Program>,
    pub label: &'a str,
    pub cache: &'a Cache,
    pub forker: &'a Forker,
    pub recall: &'a Recall,
}

/// An input that is ready to be tried.
pub struct Candidate {
    input: Input,
    pub bytes: Vec<u8>,
}

/// An input that the solution does not pass.
pub struct Failure {
    pub input: Vec<u8>,
    /// The reference's output. A checker or an interactor may do without.
    pub answer: Option<Vec<u8>>,
    pub result: CaseResult,
}

/// What becomes of a failing solution's output.
#[derive(Clone, Copy, PartialEq)]
pub enum FailedOutput {
    Dropped,
    /// All go to the same file, so this is for one worker at a time.
    Saved,
}

impl Candidate {
    /// An input that the judge made itself.
    pub fn edited(worker: &mut Worker, bytes: Vec<u8>) -> Result<Self> {
        let input = Input::Scratch(worker.write_private(INPUT_FILE, &bytes)?);
        Ok(Self { input, bytes })
    }
}

impl Trial<'_> {
    pub fn generate(&self, worker: &mut Worker, args: &[String], draw: Draw) -> Result<Candidate> {
        if let Some(bytes) = self.recall.get(Question::Input(draw)) {
            return Candidate::edited(worker, bytes);
        }
        let input = Input::Generated {
            args: arguments(args, draw).into_iter().map(Into::into).collect(),
            path: worker.private_file(INPUT_FILE)?,
        };
        let bytes = self.tools.materialize(worker, &input)?;
        self.recall
            .keep(Question::Input(draw), bytes.len(), || Some(bytes.clone()));
        Ok(Candidate { input, bytes })
    }

    /// None, if the solution passes. An error means that the input is no fair test.
    pub fn attempt(
        &self,
        lease: &mut Lease,
        candidate: Candidate,
        failed_output: FailedOutput,
    ) -> Result<Option<Failure>> {
        let (problem, tools) = (self.problem, self.tools);
        let mut case = self.valid_case(lease.worker, &candidate)?;
        let question = Question::Answer(&candidate.bytes);
        if let Some(answer) = self.recall.get(question)
            && self.passes(lease, case.clone(), &answer)?
        {
            return Ok(None);
        }
        let mut expected = None;
        if tools.has_reference() {
            let mut output = tools.solve_with_reference(lease.worker, problem, &case)?;
            case.answer = output.materialize()?.to_owned();
            case.has_answer = true;
            let size = output.size();
            self.recall
                .keep(question, size as usize, || output.slice(0..size).ok());
            expected = Some(output);
        }

        let mut job = Job {
            problem,
            case: &case,
            program: self.solution,
            tools,
        };
        let mut judged = verdicts::judge_with_retry(lease, &job)?;
        if !judged.result.verdict.is_failure() {
            let is_small = candidate.bytes.len() <= LARGEST_CHECKED;
            let (Some(checked), true) = (self.checked, is_small) else {
                return Ok(None);
            };
            job.program = checked;
            judged = verdicts::judge_with_retry(lease, &job)?;
            if judged.result.verdict != Verdict::RuntimeError {
                return Ok(None);
            }
        }
        if judged.result.verdict == Verdict::JudgeError {
            // A checker that cannot take the reference's output either has been given a bad input.
            if let Some(output) = &mut expected {
                tools.check_against_itself(lease.worker, &case, output)?;
            }
            let reason = judged.result.reason;
            return Err(Error::judge(ToolError::TrialUnjudged { reason }));
        }

        let answer = expected.map(|output| output.slice(0..output.size()));
        Ok(Some(Failure {
            input: candidate.bytes,
            answer: answer.transpose().during(Action::Read, &case.answer)?,
            result: self.with_details(&job, judged, failed_output),
        }))
    }

    /// A recalled answer may be a forked run's, so no failure is reported by it.
    fn passes(&self, lease: &mut Lease, mut case: Case, answer: &[u8]) -> Result<bool> {
        case.answer = lease.worker.write_private("recalled", answer)?;
        case.has_answer = true;
        let job = Job {
            problem: self.problem,
            case: &case,
            program: self.solution,
            tools: self.tools,
        };
        let judged = verdicts::judge_case(lease.worker, &job, Audience::default())?;
        Ok(!judged.result.verdict.is_failure())
    }

    pub fn keep(&self, input: &[u8]) -> KeptInput {
        keep_counterexample(self.cache, input)
    }

    /// How the solution fails an input, if that is a fair test and it does.
    pub fn verdict_on(&self, lease: &mut Lease, input: &[u8]) -> Option<Verdict> {
        let candidate = Candidate::edited(lease.worker, input.to_vec()).ok()?;
        let failure = self
            .attempt(lease, candidate, FailedOutput::Dropped)
            .ok()??;
        Some(failure.result.verdict)
    }

    pub(super) fn is_valid(&self, worker: &mut Worker, input: &[u8]) -> bool {
        self.tools.validators().is_empty()
            || self.recall.get(Question::Validity(input)).is_some()
            || Candidate::edited(worker, input.into())
                .and_then(|it| self.valid_case(worker, &it))
                .is_ok()
    }

    /// A case of the input, with no expected output yet.
    fn valid_case(&self, worker: &mut Worker, candidate: &Candidate) -> Result<Case> {
        let (rules, input) = (self.problem.rules.clone(), candidate.input.clone());
        let question = Question::Validity(&candidate.bytes);
        if self.recall.get(question).is_none() {
            if let Some(objection) = self.tools.validate(worker, &rules, input.path())? {
                return Err(Error::judge(ToolError::InvalidGenerated { objection }));
            }
            self.recall.keep(question, 0, || Some(Vec::new()));
        }
        Ok(Case::of_input(CASE_NAME.into(), input, rules))
    }

    fn with_details(
        &self,
        job: &Job,
        mut judged: Judged,
        failed_output: FailedOutput,
    ) -> CaseResult {
        let mut details = excerpts::details(job, judged.result.verdict, &judged.evidence);
        if failed_output == FailedOutput::Saved
            && let Some(output) = &mut judged.evidence.output
            && output.size() > 0
        {
            let names = [&self.problem.name, self.label, CASE_NAME];
            let saved = save_output(self.cache, names, output).ok();
            details.saved_output = saved.map(|path| SavedOutput::At { path });
        }
        CaseResult {
            details: Some(details.into()),
            ..judged.result
        }
    }
}

/// A generator's own arguments say where the seed goes, or else it goes last. testlib seeds itself from them all.
pub(super) fn arguments(own: &[String], draw: Draw) -> Vec<String> {
    let mut words = own.to_vec();
    if own.is_empty() {
        words = vec!["{seed}".into(), "{size}".into()];
    } else if !own.iter().any(|word| word.contains("{seed}")) {
        words.push("{seed}".into());
    }
    let (seed, size) = (draw.seed.to_string(), draw.size.to_string());
    let fill = |word: String| word.replace("{seed}", &seed).replace("{size}", &size);
    words.into_iter().map(fill).collect()
}

/// How much of an input is searched for the lines to show.
const SHOWN_BYTES: usize = 4096;

pub fn counterexample(trial: &Trial, found: &Found, effort: Effort) -> Counterexample {
    let is_vouched_for = !trial.tools.validators().is_empty() || trial.problem.shape.is_some();
    Counterexample {
        result: found.failure.result.clone(),
        shrunk: keep_counterexample(trial.cache, &found.failure.input),
        expected: found
            .failure
            .answer
            .as_deref()
            .map(|it| String::from_utf8_lossy(it).into_owned()),
        original: keep_counterexample(trial.cache, &found.original),
        draw: found.draw,
        validated: is_vouched_for,
        leaves_ranges: effort.leaves_ranges,
        shrink_tries: effort.tries,
        out_of_budget: effort.out_of_budget,
        saved: None,
        subtasks: None,
        rerun: String::new(),
    }
}

/// Copies an input to the cache, where the user can find it once the run has ended.
pub fn keep_counterexample(cache: &Cache, input: &[u8]) -> KeptInput {
    KeptInput {
        text: String::from_utf8_lossy(input).into_owned(),
        start: excerpts::first_lines(&input[..input.len().min(SHOWN_BYTES)]),
        copy: cache.keep_input("stress", input).ok(),
    }
}

/// A short search with the problem's own programs, for an input that is none of its cases.
pub fn small_counterexample(
    session: &mut Session,
    problem: &Problem,
    solution: &BuildRequest,
) -> Result<Option<Counterexample>> {
    const RUNS: usize = 200;
    const TIME: Duration = Duration::from_secs(3);
    const SHRINKING_TRIES: usize = 300;
    const LARGEST: usize = 1024;

    let mut problem = problem.clone();
    let can_run = |validator: &Validator| session.builder.can_run(&validator.program);
    problem.validators.retain(can_run);
    let mut choice = ToolChoice::of(Role::JUDGES);
    for role in [Role::Generator, Role::Reference, Role::Validator] {
        choice.add(role, None);
    }
    choice.reference_limits.time = Some(problem.rules.limits.time);
    if problem.reference.is_none() || problem.rules.task.is_interactive() {
        return Ok(None);
    }
    let Ok(program) = session.build_with_tools(solution, &problem, &choice)? else {
        return Ok(None);
    };
    let tools = session.toolbox(&problem, &choice)?;

    let args = problem
        .generator
        .as_ref()
        .map(|_| &problem.generator_args[..]);
    let mut worker = Worker::new(session.cancel.clone());
    let Ok(source) = Source::choose(&mut worker, &problem, &tools, args, Extrapolation::None)
    else {
        return Ok(None);
    };
    let trial = Trial {
        problem: &problem,
        tools: &tools,
        solution: &program,
        checked: None,
        label: "",
        cache: &session.builder.cache,
        forker: &Forker::new(&session.builder, &mut worker),
        recall: &Recall::default(),
    };
    let quota = Quota {
        seed: 1,
        runs: RUNS,
        deadline: Some(Instant::now() + TIME),
    };
    let Ok(Some(mut found)) = search(&mut session.pool, &trial, &source, quota, || ()).found else {
        return session.check_cancel().map(|()| None);
    };
    let effort = minimize(
        &mut session.pool,
        &trial,
        &source,
        &mut found,
        SHRINKING_TRIES,
        || (),
    );

    let input = &found.failure.input;
    let is_fit = input.len() <= LARGEST && !is_a_case(&problem, input);
    Ok(is_fit.then(|| counterexample(&trial, &found, effort)))
}

/// Whether one of the problem's inputs has the same tokens.
pub fn is_a_case(problem: &Problem, input: &[u8]) -> bool {
    let tokens = |bytes: &[u8]| -> Vec<Vec<u8>> {
        let words = bytes.split(u8::is_ascii_whitespace);
        words.filter(|it| !it.is_empty()).map(Vec::from).collect()
    };
    let mut cases = problem.cases.iter().chain(&problem.left_out);
    let most = 4 * input.len() as u64 + 1024;
    cases.any(|case| tokens(&judge_os::files::head(case.input.path(), most)) == tokens(input))
}
