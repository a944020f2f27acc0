//! `judge answer`

use std::path::PathBuf;

use super::Shell;
use super::args::{FormatArg, ProgramArgs, RuleArgs, RunnerArgs};
use crate::command::answer::Request;
use judge_model::{Exit, Result};

#[derive(clap::Args)]
pub struct Args {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "P", conflicts_with_all = ["source", "command"])]
    reference: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    format: FormatArg,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = Request {
            problem: self.problem,
            reference: self.reference,
            program: self.program.choice(),
            cases: self.cases,
            force: self.force,
        };
        shell.judging(
            &self.format.outputs(),
            &self.rules,
            &self.runner,
            |context| request.execute(context),
        )
    }
}
