//! `judge stress`

use std::path::PathBuf;

use super::Shell;
use super::args::{DiagnosisArgs, FormatArg, ProgramArgs, RuleArgs, RunnerArgs};
use super::values::number_in;
use crate::command::stress::Request;
use judge_model::{Exit, Result};
use judge_tools::stress;

#[derive(clap::Args)]
pub struct Args {
    problem: Option<PathBuf>,
    file: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[arg(long, value_name = "P")]
    generator: Option<PathBuf>,
    #[arg(long, value_name = "P")]
    reference: Option<PathBuf>,
    #[arg(long, value_name = "P")]
    validator: Option<PathBuf>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = number_in(1..=u32::MAX))]
    runs: u32,
    #[arg(long, value_name = "N", default_value_t = stress::DEFAULT_BUDGET)]
    budget: usize,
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
            generator: self.generator,
            reference: self.reference,
            validator: self.validator,
            seed: self.seed,
            runs: self.runs as usize,
            budget: self.budget,
            save: self.save,
        };
        shell.diagnosing(
            &self.format.outputs(),
            &self.rules,
            &self.runner,
            &self.diagnosis,
            |context| request.execute(context),
        )
    }
}
