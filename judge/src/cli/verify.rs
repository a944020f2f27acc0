//! `judge verify`

use std::path::PathBuf;

use super::Shell;
use super::args::{DiagnosisArgs, OutputArgs, RuleArgs, RunnerArgs};
use crate::command::verify;
use judge_model::{Exit, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long)]
    thorough: bool,
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    runner: RunnerArgs,
    #[arg(long)]
    no_diagnose: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let outputs = self.output.outputs(None, None);
        let diagnosis = DiagnosisArgs {
            debug: false,
            no_diagnose: self.no_diagnose || !outputs.show_causes(),
        };
        shell.diagnosing(&outputs, &self.rules, &self.runner, &diagnosis, |context| {
            let request = verify::Request {
                problems: self.problems,
                thorough: self.thorough,
                fresh: self.fresh,
            };
            request.execute(context)
        })
    }
}
