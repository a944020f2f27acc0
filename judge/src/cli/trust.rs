//! `judge trust`, and the question that stands in for it on a terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use judge_engine::trust;
use judge_model::{Error, Exit, Message, Result, message};
use judge_os::sys::Keyboard;
use judge_report::console::{self, Line};

use super::Shell;
use crate::command;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[arg(long)]
    revoke: bool,
}

impl Args {
    pub fn execute(self, shell: &Shell) -> Result<Exit> {
        let act = match self.revoke {
            true => command::trust::revoke,
            false => command::trust::grant,
        };
        for news in act(self.folder.as_deref())? {
            console::print(Line::indenting(&shell.locales.stdout.say(&news)))?;
        }
        Ok(Exit::Success)
    }
}

/// Whether a person is there to answer.
pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Shows what would run, and records the trust if the user gives it.
pub fn ask(shell: &Shell, folder: &Path, privilege: &Message) -> Result<bool> {
    let locale = shell.locales.stderr;
    let question = message!("TrustNews-Question", folder);
    console::ask(locale, privilege, &question);

    let mut buffer = [0; 64];
    let answer = match Keyboard::stdin() {
        Ok(mut keyboard) => keyboard
            .read(&mut buffer, &shell.cancel)
            .unwrap_or_default(),
        Err(_) => &[],
    };
    if shell.cancel.is_set() {
        return Err(Error::Interrupted);
    }
    let answer = String::from_utf8_lossy(answer).trim().to_lowercase();
    let agrees = ["y", "yes", "是"].contains(&answer.as_str());
    if agrees {
        trust::grant(folder)?;
    }
    Ok(agrees)
}
