//! `judge bundle`

use std::path::PathBuf;

use super::Shell;
use super::args::{RuleArgs, RunnerArgs};
use crate::command::bundle::Request;
use judge_model::{Exit, Result};
use judge_report::{Outputs, console};

#[derive(clap::Args)]
pub struct Args {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    #[command(flatten)]
    runner: RunnerArgs,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = Request {
            subject: self.problem,
            keep: self.keep,
        };
        let rules = RuleArgs::default();
        shell.judging(&Outputs::default(), &rules, &self.runner, |context| {
            console::print_verbatim(request.source(context)?.as_bytes())?;
            Ok(Exit::Success)
        })
    }
}
