//! `judge init`, `new` and `listen`

use std::path::PathBuf;

use super::Shell;
use super::values::number_in;
use crate::command::{init, listen, new};
use judge_model::{Exit, Result};
use judge_report::Outputs;

#[derive(clap::Args)]
pub struct Init {
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
}

impl Init {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        shell.reporting(&Outputs::default(), |events| {
            init::execute(&self.folder, self.language.as_deref(), events)
        })
    }
}

#[derive(clap::Args)]
pub struct New {
    name: String,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
}

impl New {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = new::Request {
            name: self.name,
            language: self.language,
        };
        shell.reporting(&Outputs::default(), |events| {
            request.execute(&shell.cancel, events)
        })
    }
}

#[derive(clap::Args)]
pub struct Listen {
    #[arg(long, default_value_t = 10043, value_parser = number_in(0..=u16::MAX))]
    port: u16,
    #[arg(long)]
    once: bool,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
}

impl Listen {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let request = listen::Request {
            port: self.port,
            once: self.once,
            language: self.language,
        };
        shell.reporting(&Outputs::default(), |events| {
            request.execute(&shell.cancel, events)
        })
    }
}
