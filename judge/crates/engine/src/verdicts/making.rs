//! Runs a problem's own programs to make a case.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_model::{
    Action, Call, Case, Complaint, Error, IoContext, Limits, MIB, Problem, Result, Role, Rules,
    ToolError, Validator, Verdict,
};
use judge_os::sys;
use judge_run::run::{Invocation, Output, WorkFolder, Worker};

use super::tools::{printed_by, validator_args};
use super::{Toolbox, assess};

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
