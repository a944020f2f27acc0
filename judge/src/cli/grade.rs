//! `judge grade`

use std::path::PathBuf;
use std::str::FromStr;

use super::Shell;
use super::args::{DiagnosisArgs, OutputArgs, RuleArgs, RunnerArgs};
use super::values::parsed_by;
use crate::command::grade::Request;
use judge_engine::engine::Partition;
use judge_model::{Exit, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[arg(long = "student", value_name = "NAME")]
    students: Vec<String>,
    #[arg(long, value_name = "GLOB")]
    unscored: Vec<String>,
    #[arg(long)]
    fresh: bool,
    #[arg(long, value_name = "K/N", value_parser = parsed_by(Partition::from_str))]
    #[arg(conflicts_with_all = ["students", "feedback"])]
    partition: Option<Partition>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    runner: RunnerArgs,
    #[arg(long)]
    no_diagnose: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[arg(long, value_name = "DIR")]
    collect: Option<PathBuf>,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = Request {
            folder: self.folder,
            problems: self.problems,
            roster: self.roster,
            students: self.students,
            unscored: self.unscored,
            feedback: self.feedback,
            collect: self.collect,
            fresh: self.fresh,
            partition: self.partition,
        };
        let outputs = self.output.outputs(self.junit, self.csv);
        let shows_causes = outputs.show_causes() || request.feedback.is_some();
        let diagnosis = DiagnosisArgs {
            debug: false,
            no_diagnose: self.no_diagnose || !shows_causes,
        };
        shell.diagnosing(&outputs, &self.rules, &self.runner, &diagnosis, |context| {
            request.execute(context)
        })
    }
}
