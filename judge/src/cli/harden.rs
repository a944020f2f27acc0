//! `judge harden`

use std::path::PathBuf;
use std::time::Duration;

use super::Shell;
use super::args::{FormatArg, RuleArgs, RunnerArgs};
use super::values::parsed_by;
use crate::command::harden::Request;
use judge_model::{Exit, Result, parse_time};

#[derive(clap::Args)]
pub struct Args {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parsed_by(parse_time))]
    budget: Duration,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long)]
    save: bool,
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
            source: self.source,
            seed: self.seed,
            budget: self.budget,
            save: self.save,
        };
        let outputs = self.format.outputs();
        shell.judging(&outputs, &self.rules, &self.runner, |context| {
            request.execute(context)
        })
    }
}
