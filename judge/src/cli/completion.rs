//! `judge completions`: clap's scripts, with the workspace's problems added to what they offer.

use clap_complete::Shell;
use judge_engine::workspace::Workspace;
use judge_model::{Exit, Result, text};
use judge_report::{Locale, console};

use super::{built_definition, help};

/// These take no problem.
const OTHER_COMMANDS: &str = "init new listen merge doctor completions help";

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
    #[arg(long)]
    problems: bool,
}

impl Args {
    pub fn execute(self, locale: Locale) -> Result<Exit> {
        let text = if self.problems {
            problem_names()?
        } else {
            script(self.shell, locale)
        };
        console::print_verbatim(text.as_bytes())?;
        Ok(Exit::Success)
    }
}

/// One a line. A name that a terminal would obey is not worth offering.
fn problem_names() -> Result<String> {
    let mut lines = String::new();
    if let Some(workspace) = Workspace::find()? {
        for problem in workspace.problems()? {
            if text::printable(&problem.name) == problem.name {
                lines += &format!("{}\n", problem.name);
            }
        }
    }
    Ok(lines)
}

fn script(shell: Shell, locale: Locale) -> String {
    let mut definition = help::described(built_definition(), locale);
    let mut generated = Vec::new();
    clap_complete::generate(shell, &mut definition, "judge", &mut generated);
    let generated = String::from_utf8_lossy(&generated);

    let fill = |addition: &str| {
        addition
            .replace("OTHER_COMMANDS", OTHER_COMMANDS)
            .replace("VALUE_FLAGS", &flags_with_values(&definition))
    };
    // The first of each mark is in the function that the shell calls.
    let inserted = |mark: &str, addition: &str| {
        generated.replacen(mark, &format!("{mark}\n{}", fill(addition)), 1)
    };
    match shell {
        Shell::Bash => format!(
            "{generated}\n{}",
            fill(include_str!("completion/problems.bash"))
        ),
        Shell::Fish => format!(
            "{generated}{}",
            fill(include_str!("completion/problems.fish"))
        ),
        Shell::Zsh => inserted("_judge() {", include_str!("completion/problems.zsh")),
        Shell::PowerShell => inserted("$cursorPosition)", include_str!("completion/problems.ps1")),
        _ => generated.into_owned(),
    }
}

fn flags_with_values(definition: &clap::Command) -> String {
    let mut flags = Vec::new();
    for command in definition.get_subcommands() {
        for option in command.get_opts() {
            flags.extend(option.get_long().map(|name| format!("--{name}")));
            flags.extend(option.get_short().map(|letter| format!("-{letter}")));
        }
    }
    flags.sort();
    flags.dedup();
    flags.join(" ")
}
