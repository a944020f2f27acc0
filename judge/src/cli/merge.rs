//! `judge merge`

use std::path::PathBuf;

use super::Shell;
use super::args::OutputArgs;
use crate::command::merge;
use judge_model::{Exit, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let outputs = self.output.outputs(self.junit, self.csv);
        shell.reporting(&outputs, |events| {
            merge::execute(&self.reports, &outputs, events)
        })
    }
}
