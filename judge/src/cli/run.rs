//! `judge run`

use std::path::PathBuf;
use std::str::FromStr;

use super::Shell;
use super::args::{DiagnosisArgs, OutputArgs, ProgramArgs, RuleArgs, RunnerArgs};
use super::values::parsed_by;
use crate::command::run::Request;
use judge_engine::engine::Partition;
use judge_model::{Exit, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    #[arg(long)]
    fail_fast: bool,
    #[arg(long, conflicts_with = "partition")]
    watch: bool,
    #[arg(long, value_name = "K/N", value_parser = parsed_by(Partition::from_str))]
    partition: Option<Partition>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    runner: RunnerArgs,
    #[command(flatten)]
    diagnosis: DiagnosisArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = Request {
            problems: self.problems,
            program: self.program.choice(),
            cases: self.cases,
            fail_fast: self.fail_fast,
            watch: self.watch,
            partition: self.partition,
        };
        let outputs = self.output.outputs(self.junit, None);
        shell.diagnosing(
            &outputs,
            &self.rules,
            &self.runner,
            &self.diagnosis,
            |context| request.execute(context),
        )
    }
}
