//! Measures the judge and the solutions beside their baselines, and prints a table of median ratios.
//!
//! `cargo benchmark [GROUP...]`. It needs Linux, `cc`, `g++`, `taskset` and GNU `time`, and includes `oj`
//! if that is installed.

mod bench;
mod contest;
mod diagnosis;
mod dialogue;
mod edits;
mod generate;
mod grade;
mod large_input;
mod large_output;
mod run_script;
mod solutions;
mod table;
mod timing;
mod tiny_cases;

use std::process::ExitCode;

use bench::Bench;
use table::Table;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Some rows of the table, which can be asked for by name.
#[derive(Clone, Copy)]
struct Group {
    name: &'static str,
    measure: fn(&Bench, &mut Table) -> Result<()>,
}

const GROUPS: &[Group] = &[
    Group {
        name: "tiny",
        measure: tiny_cases::a_thousand,
    },
    Group {
        name: "many",
        measure: tiny_cases::many_thousands,
    },
    Group {
        name: "large",
        measure: large_output::measure,
    },
    Group {
        name: "input",
        measure: large_input::measure,
    },
    Group {
        name: "script",
        measure: run_script::measure,
    },
    Group {
        name: "solutions",
        measure: solutions::measure,
    },
    Group {
        name: "stress",
        measure: tiny_cases::stress,
    },
    Group {
        name: "generate",
        measure: generate::measure,
    },
    Group {
        name: "grade",
        measure: grade::measure,
    },
    Group {
        name: "edit",
        measure: contest::edit_to_verdict,
    },
    Group {
        name: "class",
        measure: contest::class,
    },
    Group {
        name: "dialogue",
        measure: dialogue::measure,
    },
    Group {
        name: "suggest",
        measure: edits::measure,
    },
    Group {
        name: "cause",
        measure: diagnosis::measure,
    },
];

/// The groups named on the command line, or else all of them.
fn chosen_groups() -> Result<Vec<Group>> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = GROUPS.iter().map(|group| group.name).collect();
    for word in &wanted {
        if !names.contains(&word.as_str()) {
            let names = names.join(", ");
            return Err(format!("there is no group `{word}`; choose from {names}").into());
        }
    }
    let mut groups = Vec::from(GROUPS);
    if !wanted.is_empty() {
        groups.retain(|group| wanted.iter().any(|word| word == group.name));
    }
    Ok(groups)
}

fn run() -> Result<Table> {
    let groups = chosen_groups()?;
    let bench = Bench::prepare()?;
    let mut table = Table::start();
    for group in groups {
        (group.measure)(&bench, &mut table)?;
    }
    Ok(table)
}

fn main() -> ExitCode {
    match run() {
        Ok(table) if table.met_every_target() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
