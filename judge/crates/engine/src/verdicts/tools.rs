//! Runs a problem's generator, validators, reference and visualizer. When they fail, the problem is at fault.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_model::{
    Action, BadEnding, Call, Case, Complaint, Crash, Error, Input, IoContext, Limits, MIB, Problem,
    Program, ProgramRef, Reason, Result, Role, Rules, Size, ToolError, Validator, Verdict, text,
};
use judge_os::files;
use judge_os::sys::{self, Ending};
use judge_run::compare::Bytes;
use judge_run::run::{Execution, Invocation, Output, WorkFolder, Worker};

use super::{Attempt, Job, Toolbox, assess, protocol, solve, tool_failure};

const LARGEST_PICTURE: u64 = MIB;
const WIDEST_LAST_WORDS: usize = 300;

impl Toolbox {
    /// Returns an input's bytes. One that is to be generated is put in its place first.
    pub fn materialize(&self, worker: &mut Worker, input: &Input) -> Result<Vec<u8>> {
        let Input::Generated { args, path } = input else {
            return fs::read(input.path()).during(Action::Read, input.path());
        };
        let run = Invocation {
            args: args.clone(),
            ..invocation(self.generator()?)
        };
        let mut output = printed_by(worker, &run, Role::Generator, path.clone())?;
        output.materialize()?;
        output.slice(0..output.size()).during(Action::Read, path)
    }

    /// The first objection that a validator has to an input.
    pub fn validate(
        &self,
        worker: &mut Worker,
        rules: &Rules,
        input: &Path,
    ) -> Result<Option<Complaint>> {
        for validator in self.validators() {
            let mut run = invocation(self.get(&validator.program, Role::Validator)?);
            run.good_exits = validator.accepts;
            run.args = validator_args(&validator.program, rules);
            run.args
                .extend(rules.program_args.iter().map(OsString::from));
            let own_data = protocol::own_data(&validator.program);
            if rules.extra_files.is_some() || !own_data.is_empty() {
                let folder = solve::lay_out(worker, &mut run, rules)?;
                let free = own_data
                    .into_iter()
                    .filter(|file| !folder.join(&file.name).exists());
                protocol::lay_out(&mut run, &free.collect::<Vec<_>>(), &folder)?;
            }

            let execution = worker.run(&run, Some(input), None)?;
            if let Some(ending) = bad_ending(&execution, &run) {
                return Ok(Some(complaint(Some(ending), &execution)));
            }
        }
        Ok(None)
    }

    /// Has the reference answer a case, through the streams or files that a solution would use.
    pub fn solve_with_reference(
        &self,
        worker: &mut Worker,
        problem: &Problem,
        case: &Case,
    ) -> Result<Output> {
        let path = worker.private_file("answer")?;
        self.solve_with_reference_at(worker, problem, case, path)
    }

    /// `path` is where the output goes if it needs a file.
    pub fn solve_with_reference_at(
        &self,
        worker: &mut Worker,
        problem: &Problem,
        case: &Case,
        path: PathBuf,
    ) -> Result<Output> {
        let job = Job {
            problem,
            case: &self.for_reference(case, Duration::MAX),
            program: self.reference()?,
            tools: self,
        };
        let mut output = Output::new(path, None);
        let Attempt { execution, failure } =
            solve(worker, &job, &mut output, super::Audience::default())?;
        let Some(failure) = failure else {
            return Ok(output);
        };
        Err(failed(Role::Reference, failure.reason, &execution))
    }

    /// A picture, in SVG, of what a solution printed for an input.
    pub fn visualize(
        &self,
        worker: &mut Worker,
        input: &Path,
        output: &mut Output,
    ) -> Result<String> {
        let mut run = invocation(self.visualizer()?);
        run.readable = vec![input.to_owned(), output.materialize()?.to_owned()];
        run.args = run.readable.iter().map(OsString::from).collect();

        let path = worker.private_file("picture")?;
        let drawn = printed_by(worker, &run, Role::Visualizer, path)?;
        let most = Size(LARGEST_PICTURE);
        as_svg(&drawn).ok_or_else(|| Error::judge(ToolError::NoPicture { most }))
    }
}

pub(super) fn invocation(tool: &Program) -> Invocation<'_> {
    Invocation::new(tool, WorkFolder::Tool, Limits::TOOL)
}

/// What a tool prints, if it ends well. `path` is where that goes if it needs a file.
pub(super) fn printed_by(
    worker: &mut Worker,
    run: &Invocation,
    role: Role,
    path: PathBuf,
) -> Result<Output> {
    let mut output = Output::new(path, None);
    let execution = worker.run(run, None, Some(&mut output))?;
    match bad_ending(&execution, run) {
        Some(ending) => Err(failed(role, Some(ending), &execution)),
        None => Ok(output),
    }
}

/// Those listed under the validator's file name, or else its stem, or else for all validators.
pub(super) fn validator_args(validator: &ProgramRef, rules: &Rules) -> Vec<OsString> {
    let mut names = Vec::new();
    if let ProgramRef::Path(path) = validator {
        names.extend([files::file_name(path), files::stem(path)]);
    }
    names.push(String::new());

    match names.iter().find_map(|name| rules.validator_args.get(name)) {
        Some(args) => args.iter().map(OsString::from).collect(),
        None => Vec::new(),
    }
}

fn as_svg(drawn: &Output) -> Option<String> {
    if drawn.size() > LARGEST_PICTURE {
        return None;
    }
    let bytes = drawn.slice(0..drawn.size()).ok()?;
    let text = String::from_utf8(bytes).ok()?;
    text.contains("<svg").then_some(text)
}

/// How a tool ended, unless with one of the run's `good_exits`.
pub(super) fn bad_ending(execution: &Execution, run: &Invocation) -> Option<Reason> {
    if let Some(ending) = tool_failure(execution, &run.limits) {
        return Some(ending.into());
    }
    match execution.usage.ending {
        Ending::Exit(code) if !run.good_exits.contains(&code) => {
            Some(BadEnding::from(Crash::ExitCode { code }).into())
        }
        _ => None,
    }
}

pub(super) fn failed(role: Role, ending: Option<Reason>, execution: &Execution) -> Error {
    let complaint = complaint(ending, execution);
    Error::judge(ToolError::Failed { role, complaint })
}

/// Adds to a tool's ending the last line of its stderr, which most likely tells why.
fn complaint(ending: Option<Reason>, execution: &Execution) -> Complaint {
    let lines = text::visible_lines(execution.stderr.end());
    // A Rust panic ends with a note on how to get a backtrace.
    // A line of carets only points at the one above.
    let has_words = |line: &str| line.contains(|letter: char| !" \t^~".contains(letter));
    let is_telling = |line: &&String| has_words(line) && !line.starts_with("note: ");
    let Some(line) = lines.iter().rfind(is_telling) else {
        return Complaint::Silent { ending };
    };
    Complaint::Spoken {
        ending,
        words: text::clip(line.trim(), WIDEST_LAST_WORDS),
        refusal: execution.refusal(),
    }
}

/// A generator command runs once, and its input may be far larger than one for a search.
const FOR_RECIPE: Limits = Limits {
    time: Duration::from_secs(60),
    ..Limits::TOOL
};

impl Toolbox {
    /// Writes what a generator command's generator prints.
    pub fn generate(&self, worker: &mut Worker, call: &Call, path: PathBuf) -> Result<()> {
        let generator = self.get(&call.program, Role::Generator)?;
        let mut run = Invocation::new(generator, WorkFolder::Tool, FOR_RECIPE);
        run.args = call.args.iter().map(Into::into).collect();
        printed_by(worker, &run, Role::Generator, path)?.materialize()?;
        Ok(())
    }

    /// The first objection to an input for a case, under the bounds of each subtask that it is in.
    pub fn validate_case(
        &self,
        worker: &mut Worker,
        problem: &Problem,
        case: &Case,
        input: &Path,
    ) -> Result<Option<Complaint>> {
        let all_bounds = problem.bounds_of(case);
        if all_bounds.is_empty() {
            return self.validate(worker, &case.rules, input);
        }
        for bounds in all_bounds {
            let rules = bounds.applied_to(&case.rules);
            if let Some(complaint) = self.validate(worker, &rules, input)? {
                return Ok(Some(Complaint::InSubtask {
                    subtask: bounds.subtask.clone(),
                    complaint: Box::new(complaint),
                }));
            }
        }
        Ok(None)
    }

    /// What a testlib validator tells of the bounds that an input reaches.
    pub fn overview(
        &self,
        worker: &mut Worker,
        validator: &Validator,
        rules: &Rules,
        input: &Path,
    ) -> Result<String> {
        const FILE: &str = "overview.txt";
        let program = self.get(&validator.program, Role::Validator)?;
        let mut run = Invocation::new(program, WorkFolder::Tool, Limits::TOOL);
        run.good_exits = validator.accepts;
        run.args = validator_args(&validator.program, rules);
        run.args
            .extend(["--testOverviewLogFileName".into(), FILE.into()]);
        worker.run(&run, Some(input), None)?;

        let path = worker.work_folder(WorkFolder::Tool)?.join(FILE);
        let (file, _) = sys::open_untrusted(&path).during(Action::Read, &path)?;
        io::read_to_string(file.take(MIB)).during(Action::Read, &path)
    }

    /// Has any checker judge the reference's output, with that same output as the expected one.
    pub fn check_against_itself(
        &self,
        worker: &mut Worker,
        case: &Case,
        output: &mut Output,
    ) -> Result<()> {
        if case.rules.compares() {
            return Ok(());
        }
        let answered = Case {
            answer: output.materialize()?.to_owned(),
            has_answer: true,
            ..case.clone()
        };
        let ruling = assess(worker, &answered, self, output)?;
        if ruling.verdict != Verdict::Accepted {
            let reason = ruling.reason;
            return Err(Error::judge(ToolError::AnswerRejected { reason }));
        }
        Ok(())
    }
}
