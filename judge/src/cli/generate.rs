//! `judge generate`

use std::path::PathBuf;

use super::Shell;
use super::args::{FormatArg, RuleArgs, RunnerArgs};
use crate::command::generate;
use judge_model::{Exit, Result};
use judge_tools::generate::Mode;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long)]
    check: bool,
    #[arg(long, conflicts_with = "check")]
    prune: bool,
    #[command(flatten)]
    runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    format: FormatArg,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let mode = match (self.check, self.prune) {
            (true, _) => Mode::Check,
            (_, true) => Mode::WriteAndPrune,
            _ => Mode::Write,
        };
        let (outputs, rules) = (self.format.outputs(), RuleArgs::default());
        shell.judging(&outputs, &rules, &self.runner, |context| {
            generate::execute(&self.problems, mode, context)
        })
    }
}
