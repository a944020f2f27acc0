//! `judge export`

use std::path::PathBuf;

use super::Shell;
use super::args::{FormatArg, RuleArgs, RunnerArgs};
use crate::command::export::Request;
use judge_model::{Exit, ExportTarget, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    #[value(alias = "domjudge")]
    Kattis,
    #[value(name = "kattis-2025")]
    Kattis2025,
    Hydro,
    Luogu,
}

#[derive(clap::Args)]
pub struct Args {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "JUDGE", ignore_case = true)]
    to: Target,
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    #[arg(long)]
    force: bool,
    #[arg(long)]
    no_read_back: bool,
    #[command(flatten)]
    runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    format: FormatArg,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = Request {
            problem: self.problem,
            target: match self.to {
                Target::Kattis => ExportTarget::Kattis,
                Target::Kattis2025 => ExportTarget::Kattis2025,
                Target::Hydro => ExportTarget::Hydro,
                Target::Luogu => ExportTarget::Luogu,
            },
            out: self.out,
            force: self.force,
            reads_back: !self.no_read_back,
        };
        let (outputs, rules) = (self.format.outputs(), RuleArgs::default());
        shell.judging(&outputs, &rules, &self.runner, |context| {
            request.execute(context)
        })
    }
}
