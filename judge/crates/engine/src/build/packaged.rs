//! What only the programs of other judges' packages need: `.ctd` files, Python 2, and `testlib.h`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use judge_model::{CompilerComplaint, Foreign, Role, text};
use judge_os::files;

use super::choice::Choice;
use super::installation::which;
use super::language::Language;
use super::sources::Sources;
use super::{BuildRequest, settings};
use crate::lexing::{self, Syntax};

/// DOMjudge's interpreter of `.ctd` files, and the one in Python's package `checktestdata`.
const CTD_INTERPRETERS: [&str; 2] = ["checktestdata", "pyctd"];
const TESTLIB_ADDRESS: &str =
    "https://raw.githubusercontent.com/MikeMirzayanov/testlib/master/testlib.h";
const NAMES_OF_PYTHON_2: [&str; 2] = ["raw_input", "xrange"];

pub(super) fn is_ctd(path: &Path, request: &BuildRequest) -> bool {
    request.role == Role::Validator && files::extension(path) == "ctd"
}

pub(super) fn ctd_language() -> Choice<'static> {
    let mut interpreters = CTD_INTERPRETERS.into_iter();
    let installed = interpreters.find(|name| which(name.as_ref()).is_some());
    let interpreter = installed.unwrap_or(CTD_INTERPRETERS[0]);
    let language = Language {
        name: "checktestdata".into(),
        extensions: vec!["ctd".into()],
        run: vec![interpreter.into(), "{dir}/{source}".into()],
        ..Language::default()
    };
    Choice {
        key: None,
        language: Cow::Owned(language),
    }
}

fn python_2() -> Foreign {
    let language = "Python 2".into();
    Foreign::WrittenIn { language }
}

/// Old packages seldom say that a program is in Python 2, but it calls what only that has.
pub(super) fn refuse_old_names(sources: &Sources, request: &BuildRequest) -> Result<(), Foreign> {
    if !request.may_be_dated || files::extension(&sources.main) != "py" {
        return Ok(());
    }
    let parts = sources.likely_parts();
    let texts = parts
        .iter()
        .map(|it| String::from_utf8_lossy(&sources.files[it]));
    if needs_old_names(texts) {
        return Err(python_2());
    }
    Ok(())
}

fn needs_old_names<'a>(sources: impl Iterator<Item = Cow<'a, str>>) -> bool {
    let mut is_needed = false;
    for source in sources.filter(|text| NAMES_OF_PYTHON_2.iter().any(|it| text.contains(it))) {
        for line in lexing::lines(&lexing::tokens(&source, Syntax::Python)) {
            let is_indented = source[..line[0].start].ends_with([' ', '\t']);
            let text = |at: usize| lexing::text_at(line, at);
            for at in (0..line.len()).filter(|at| NAMES_OF_PYTHON_2.contains(&text(*at))) {
                match (text(at.wrapping_sub(1)), text(at + 1)) {
                    ("def" | "import" | "as", _) | (_, "=") => return false,
                    (_, "(") => is_needed = true,
                    // A program for both versions makes its alias within `try` or `if`.
                    ("=", "") if at == 2 && !is_indented => is_needed = true,
                    _ => {}
                }
            }
        }
    }
    is_needed
}

/// Python 3 knows Python 2's syntax when it sees it.
pub(super) fn old_syntax(complaint: &CompilerComplaint, request: &BuildRequest) -> Option<Foreign> {
    const SIGNS: [&str; 2] = [
        "Missing parentheses in call to",
        "multiple exception types must be parenthesized",
    ];
    let CompilerComplaint::Said { words, .. } = complaint else {
        return None;
    };
    let is_old = request.may_be_dated && SIGNS.iter().any(|sign| words.contains(sign));
    is_old.then(python_2)
}

/// Where a problem's own programs find the headers that other judges supply.
pub(super) fn shared_headers() -> Option<PathBuf> {
    Some(settings::users_own_file()?.with_file_name("include"))
}

pub(super) fn command_for_testlib(source: &Path, request: &BuildRequest) -> String {
    let folder = match shared_headers() {
        Some(folder) if request.role != Role::Solution && !source.is_dir() => folder,
        _ if source.is_dir() => source.to_owned(),
        _ => files::parent(source).to_owned(),
    };
    let place = text::shell_path(&folder.join("testlib.h"));
    format!("curl -fL --create-dirs -o {place} {TESTLIB_ADDRESS}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_needs_an_old_name_is_python_2() {
        for (source, is_old) in [
            ("print('#', raw_input())", true),
            ("read = raw_input\n", true),
            ("try:\n  read = raw_input\nexcept: pass", false),
            ("xrange = range\nxrange(3)", false),
            ("'xrange(3)' # raw_input()", false),
        ] {
            assert_eq!(
                needs_old_names([source.into()].into_iter()),
                is_old,
                "{source}"
            );
        }
    }
}
