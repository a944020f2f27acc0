//! Runs a page's `console` blocks, and compares what they print with what the page shows.

use std::collections::BTreeSet;
use std::path::Path;

use super::page::{Page, Step};
use super::pattern;
use crate::support::{Folder, JUDGE, Ran};

/// Something that not every machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Program(&'static str),
    Sandbox,
}

/// Asked whether a command's need is met. If not, it says that the command is skipped.
pub type Machine<'a> = &'a dyn Fn(Need, &str) -> bool;

/// Any other program must be there, so that a misspelt one fails instead of being skipped.
const OPTIONAL_TOOLS: [&str; 12] = [
    "curl", "g++", "gcc", "git", "java", "javac", "jq", "node", "parallel", "python3", "unzip",
    "zip",
];

/// The program that the judge needs for a source file with each extension.
const TOOLCHAINS: [(&str, &str); 7] = [
    ("c", "gcc"),
    ("cpp", "g++"),
    ("java", "javac"),
    ("js", "node"),
    ("py", "python3"),
    ("rs", "rustc"),
    ("sh", "sh"),
];

fn words(command: &str) -> impl Iterator<Item = &str> {
    command.split(|character: char| character.is_whitespace() || ";|&()<>'\"".contains(character))
}

/// What it takes to run `command` itself.
fn needs_of_command(command: &str) -> BTreeSet<Need> {
    let mut needs = BTreeSet::new();
    for word in words(command) {
        if let Some(tool) = OPTIONAL_TOOLS.into_iter().find(|&tool| tool == word) {
            needs.insert(Need::Program(tool));
        } else if word == "--sandbox" {
            needs.insert(Need::Sandbox);
        }
    }
    needs
}

/// What it takes to judge the source files that `text` names.
fn needs_of_sources(text: &str) -> BTreeSet<Need> {
    let mut needs = BTreeSet::new();
    for word in words(text) {
        for (extension, program) in TOOLCHAINS {
            if word.ends_with(&format!(".{extension}")) {
                needs.extend([Need::Program(program), Need::Sandbox]);
            }
        }
    }
    needs
}

/// Stops at a fault, since later commands build on the files of earlier ones.
///
/// A command that lacks something is skipped with the rest of its block. The next block runs.
pub fn first_fault(page: &Page, machine_has: Machine) -> Option<String> {
    let folder = Folder::new();
    // A source stays in the folder, where a later command may judge it without naming it.
    let mut source_needs = BTreeSet::new();
    for block in &page.blocks {
        if let Some(name) = &block.file {
            folder.file(name, &block.text);
            source_needs.extend(needs_of_sources(name));
        }
        for step in block.steps() {
            let needs_the_checkout = step.command.starts_with("./run.sh");
            if needs_the_checkout {
                continue;
            }
            source_needs.extend(needs_of_sources(&step.command));
            let mut needs = needs_of_command(&step.command);
            if words(&step.command).any(|word| word == "judge") {
                needs.extend(&source_needs);
            }
            if !needs.iter().all(|&need| machine_has(need, &step.command)) {
                break;
            }
            if let Err(fault) = run(&folder, &step) {
                return Some(fault);
            }
        }
    }
    None
}

fn run(folder: &Folder, Step { command, shown }: &Step) -> Result<(), String> {
    let judge_folder = Path::new(JUDGE).parent().unwrap().display();
    let path = format!("{judge_folder}:{}", std::env::var("PATH").unwrap());
    let mut shell = folder.command("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", path)
        .env_remove("JUDGE_TRUST")
        .env("JUDGE_CACHE", folder.path("target/judge"));
    let ran = Ran::of(&mut shell);
    if !fits(&comparable(shown), &comparable(&ran.stdout)) {
        return Err(format!("`{command}` printed:\n{}", ran.stdout));
    }
    if shown.is_empty() && ran.code != Some(0) {
        return Err(format!("`{command}` failed"));
    }
    Ok(())
}

/// The lines of `text`, without their times, sizes and spacing.
fn comparable(text: &str) -> Vec<String> {
    let masked = pattern(r"[0-9.]+( ms| s\b| MiB|x:)").replace_all(text.as_bytes(), b"#");
    let mut lines = Vec::new();
    for line in String::from_utf8_lossy(&masked).lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        lines.push(words.join(" "));
    }
    lines
}

fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first == "..." => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        Some((first, rest)) => printed.first() == Some(first) && fits(rest, &printed[1..]),
    }
}
