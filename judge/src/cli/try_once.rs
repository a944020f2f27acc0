//! `judge try`

use std::path::PathBuf;

use super::Shell;
use super::args::{DiagnosisArgs, FormatArg, ProgramArgs, RuleArgs, RunnerArgs};
use crate::command::try_once::Request;
use judge_model::{Exit, Result};
use judge_report::Outputs;

#[derive(clap::Args)]
pub struct Args {
    problem: Option<PathBuf>,
    file: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["input", "expect", "save"])]
    largest: bool,
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    runner: RunnerArgs,
    #[command(flatten)]
    diagnosis: DiagnosisArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    format: FormatArg,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = Request {
            operands: self.problem.into_iter().chain(self.file).collect(),
            program: self.program.choice(),
            input: self.input,
            largest: self.largest,
            expect: self.expect,
            save: self.save,
        };
        let outputs = Outputs {
            passes_output_on: true,
            ..self.format.outputs()
        };
        shell.diagnosing(
            &outputs,
            &self.rules,
            &self.runner,
            &self.diagnosis,
            |context| request.execute(context),
        )
    }
}
