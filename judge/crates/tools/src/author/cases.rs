//! Adds inputs and expected outputs to a problem.

use std::path::{Path, PathBuf};

use judge_model::{Case, Error, Format, Message, Problem, Result, message};
use judge_os::files;

/// How the names of the cases that `stress --save` adds begin.
pub const STRESS_PREFIX: &str = "stress-";
const TRY_PREFIX: &str = "try-";
const TYPED_PREFIX: &str = "my-";

/// Whether [`save_case`] may write to a problem.
pub fn check_saving(problem: &Problem) -> Result<()> {
    let is_in_place = !problem.unpacked || problem.format == Format::BesideSource;
    if !is_in_place || !problem.format.is_own() {
        return Err(Error::bad_file(
            &problem.root,
            message!("AuthorError-CannotSaveCase"),
        ));
    }
    Ok(())
}

/// Adds a counterexample, unless the problem has that input already. Returns the input's path.
pub fn save_case(problem: &Problem, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    for case in &problem.cases {
        if holds(case.input.path(), input) {
            return Ok(case.input.path().to_owned());
        }
    }

    add_to_problem(problem, STRESS_PREFIX, input, answer)
}

/// Adds an input that was tried. Where the problem has it already, only a missing expected output is added.
pub fn save_tried(problem: &Problem, input: &[u8], answer: Option<&[u8]>) -> Result<Message> {
    // A case in an editor's file is only a copy here, and cannot be completed.
    let can_complete =
        |case: &Case| case.answer.starts_with(&problem.root) && !files::is_taken(&case.answer);
    for case in &problem.cases {
        if !holds(case.input.path(), input) {
            continue;
        }
        let name = case.name.clone();
        match answer {
            Some(answer) if case.has_answer && !holds(&case.answer, answer) => {
                return Err(Error::bad_file(
                    &case.answer,
                    message!("AuthorError-OtherAnswerSaved"),
                ));
            }
            Some(answer) if can_complete(case) => {
                files::write_new(&case.answer, answer)?;
                let input = case.input.path().to_owned();
                return Ok(message!("AuthorNews-CaseSaved", input));
            }
            Some(_) if !case.has_answer => {}
            _ => return Ok(message!("AuthorNews-CaseKnown", name)),
        }
    }
    let input = add_to_problem(problem, TRY_PREFIX, input, answer)?;
    Ok(message!("AuthorNews-CaseSaved", input))
}

/// The free path for the input of a case that is typed in an editor. None, if the problem takes no more cases.
pub fn place_for_typed_case(problem: &Problem) -> Result<Option<PathBuf>> {
    if check_saving(problem).is_err() {
        return Ok(None);
    }
    let (folder, prefix) = place_for_cases(problem, TYPED_PREFIX);
    Ok(Some(folder.join(free_case_name(&folder, &prefix)? + ".in")))
}

fn add_to_problem(
    problem: &Problem,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let (folder, prefix) = place_for_cases(problem, prefix);
    add_case(&folder, &prefix, input, answer)
}

/// The folder of added cases, and how their names begin.
fn place_for_cases(problem: &Problem, prefix: &str) -> (PathBuf, String) {
    let root = &problem.root;
    if problem.format == Format::BesideSource {
        // The source's name keeps the case from other sources in its folder.
        let prefix = format!("{}_{prefix}", files::stem(&problem.origin));
        let test = root.join("test");
        return (if test.is_dir() { test } else { root.clone() }, prefix);
    }
    let secret = root.join("secret");
    let is_divided = secret.is_dir() || root.join("sample").is_dir();
    (
        if is_divided { secret } else { root.clone() },
        prefix.into(),
    )
}

/// Whether there is a file with exactly this content.
pub fn holds(path: &Path, content: &[u8]) -> bool {
    files::head(path, content.len() as u64 + 1) == content && path.is_file()
}

/// Writes a case under a new name. Returns the input's path.
pub fn add_case(
    folder: &Path,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let name = free_case_name(folder, prefix)?;
    if let Some(answer) = answer {
        files::write_new(&folder.join(format!("{name}.out")), answer)?;
    }

    // The input goes last, since it is what makes a case.
    let input_path = folder.join(format!("{name}.in"));
    files::write_new(&input_path, input)?;
    Ok(input_path)
}

/// The prefix and the first number that nothing in the folder has.
fn free_case_name(folder: &Path, prefix: &str) -> Result<String> {
    let entries = files::list_if_present(folder)?;
    let taken: Vec<String> = entries
        .iter()
        .map(|path| files::stem(path).to_lowercase())
        .collect();

    let mut number = 1;
    while taken.contains(&format!("{prefix}{number}").to_lowercase()) {
        number += 1;
    }
    Ok(format!("{prefix}{number}"))
}
