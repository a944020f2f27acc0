//! Flags that several commands share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use judge_engine::build::{CompileOptions, Sandbox};
use judge_formats::load;
use judge_model::{Layout, StatedLimits, Tolerance, parse_size, parse_time};
use judge_report::{OutputFormat, Outputs};

use super::values::{number_in, parsed_by};
use crate::request::{ProgramChoice, RuleOverrides};

/// Which program to judge, instead of the workspace's binary.
#[derive(Args)]
struct ProgramArgs {
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

impl Args for ProgramChoice {
    fn augment_args(command: Command) -> Command {
        ProgramArgs::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        ProgramArgs::augment_args_for_update(command)
    }
}

impl FromArgMatches for ProgramChoice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let ProgramArgs { source, command } = ProgramArgs::from_arg_matches(matches)?;
        Ok(match source {
            Some(path) => Self::Source(path),
            None if command.is_empty() => Self::Own,
            None => Self::Command(command),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|choice| *self = choice)
    }
}

/// Flags that override the problem's own settings.
#[derive(Clone, Args, Default)]
#[command(next_help_heading = "rules")]
pub struct RuleArgs {
    #[arg(long, value_name = "TIME", value_parser = parsed_by(parse_time))]
    pub time_limit: Option<Duration>,
    #[arg(long, value_name = "SIZE", value_parser = parsed_by(parse_size))]
    memory_limit: Option<u64>,
    #[arg(long, value_name = "SIZE", value_parser = parsed_by(parse_size))]
    output_limit: Option<u64>,
    #[arg(long, value_name = "SIZE", value_parser = parsed_by(parse_size))]
    stack_limit: Option<u64>,
    #[arg(long, value_name = "MODE", value_parser = parsed_by(load::parse_layout))]
    compare: Option<Layout>,
    #[arg(long, value_name = "ERROR", value_parser = parsed_by(Tolerance::parse), allow_negative_numbers = true)]
    tolerance: Option<Tolerance>,
    #[arg(long)]
    ignore_case: bool,
    #[arg(long, value_name = "FILE|NAME", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Option<PathBuf>,
}

impl RuleArgs {
    pub fn overrides(&self) -> RuleOverrides<'_> {
        RuleOverrides {
            limits: StatedLimits {
                time: self.time_limit,
                memory: self.memory_limit,
                output: self.output_limit,
                stack: self.stack_limit,
            },
            compare: self.compare,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            checker: self.checker.as_deref(),
        }
    }
}

#[derive(Clone, Args)]
#[command(next_help_heading = "running")]
pub struct RunnerArgs {
    #[arg(short, long, value_name = "N", value_parser = number_in(1..=512_u16))]
    jobs: Option<u16>,
    #[arg(long, conflicts_with = "no_sandbox")]
    sandbox: bool,
    #[arg(long)]
    no_sandbox: bool,
    #[arg(long, value_name = "KEY", help_heading = "building")]
    language: Option<String>,
    #[arg(long, value_name = "STANDARD", help_heading = "building")]
    std: Option<String>,
    #[arg(long = "flag", value_name = "FLAG", help_heading = "building")]
    #[arg(allow_hyphen_values = true)]
    flags: Vec<String>,
}

impl RunnerArgs {
    pub fn compile_options(&self) -> CompileOptions {
        CompileOptions {
            language: self.language.clone(),
            std: self.std.clone(),
            flags: self.flags.clone(),
            debug: false,
        }
    }

    pub fn sandbox(&self) -> Sandbox {
        if self.sandbox {
            Sandbox::Always
        } else if self.no_sandbox {
            Sandbox::Never
        } else {
            Sandbox::Usual
        }
    }

    pub fn jobs(&self) -> Option<usize> {
        self.jobs.map(usize::from)
    }
}

#[derive(Clone, Args, Default)]
pub struct DiagnosisArgs {
    #[arg(long, help_heading = "building")]
    pub debug: bool,
    #[arg(long, help_heading = "running")]
    pub no_diagnose: bool,
    #[arg(skip)]
    pub suggest: bool,
}

impl DiagnosisArgs {
    pub fn suggesting(&self, suggest: bool) -> Self {
        Self { suggest, ..*self }
    }

    pub fn only_if(is_wanted: bool) -> Self {
        Self {
            debug: false,
            no_diagnose: !is_wanted,
            suggest: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FormatArg {
    Human,
    Json,
    Events,
}

impl FormatArg {
    pub fn outputs(self) -> Outputs {
        let format = match self {
            Self::Human => OutputFormat::Human,
            Self::Json => OutputFormat::Json,
            Self::Events => OutputFormat::Events,
        };
        Outputs {
            format,
            ..Outputs::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "output")]
pub struct OutputArgs {
    #[arg(long, default_value = "human")]
    format: FormatArg,
    #[arg(short, long)]
    verbose: bool,
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl OutputArgs {
    pub fn outputs(&self, junit: &Option<PathBuf>, csv: &Option<PathBuf>) -> Outputs {
        Outputs {
            verbose: self.verbose,
            html: self.html.clone(),
            junit: junit.clone(),
            csv: csv.clone(),
            ..self.format.outputs()
        }
    }
}
