//! First versions of a problem's own programs, for its author to fill in.

use std::path::{Path, PathBuf};

use judge_formats::toml_file;
use judge_model::{Error, Message, Result, message};
use judge_os::files;

use super::edit_toml;

#[derive(Clone, Copy)]
pub enum Helper {
    Checker,
    BruteForce,
    Generator,
    Interactor,
}

macro_rules! in_each_language {
    ($name:literal) => {
        [
            ("cpp", include_str!(concat!("template/", $name, ".cpp.txt"))),
            ("py", include_str!(concat!("template/", $name, ".py.txt"))),
            ("rs", include_str!(concat!("template/", $name, ".rs.txt"))),
        ]
    };
}

/// Writes the file, and names it in problem.toml. A language without skeletons gets that of C++.
pub fn add_skeleton(
    problem: &Path,
    helper: Helper,
    language: &str,
    say: impl Fn(&Message) -> String,
) -> Result<PathBuf> {
    let (key, stem, [cpp, python, rust], about, task) = match helper {
        Helper::Checker => (
            "checker",
            "checker",
            in_each_language!("checker"),
            message!("Skeleton-Checker"),
            message!("Skeleton-CheckerTask"),
        ),
        Helper::BruteForce => (
            "reference",
            "brute",
            in_each_language!("brute"),
            message!("Skeleton-BruteForce"),
            message!("Skeleton-BruteForceTask"),
        ),
        Helper::Generator => (
            "generator",
            "generator",
            in_each_language!("generator"),
            message!("Skeleton-Generator"),
            message!("Skeleton-GeneratorTask"),
        ),
        Helper::Interactor => (
            "interactor",
            "interactor",
            in_each_language!("interactor"),
            message!("Skeleton-Interactor"),
            message!("Skeleton-InteractorTask"),
        ),
    };
    let ((extension, text), comment) = match language {
        "python" | "pypy" => (python, "\n# "),
        "rust" => (rust, "\n// "),
        _ => (cpp, "\n// "),
    };
    let text = text.replace("{{about}}", &say(&about).replace('\n', comment));
    let text = text.replace("{{task}}", &say(&task));

    let (settings, name) = (problem.join("problem.toml"), format!("{stem}.{extension}"));
    if files::is_taken(&settings)
        && toml_file::read::<toml::Table>(&settings)?
            .0
            .contains_key(key)
    {
        return Err(Error::usage(message!(
            "AuthorError-HasHelper",
            settings,
            key
        )));
    }
    let path = problem.join(&name);
    if files::is_taken(&path) {
        return Err(files::already_exists(&path));
    }
    files::write_new(&path, text.as_bytes())?;
    edit_toml(&settings, |document| document[key] = toml_edit::value(name))?;
    Ok(path)
}
