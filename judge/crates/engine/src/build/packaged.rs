//! What only the programs of other judges' packages need: `.ctd` files, Python 2, and `testlib.h`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use judge_model::{CompilerComplaint, Foreign, Role, text};
use judge_os::files;
use regex::bytes::Regex;

use super::choice::Choice;
use super::installation::which;
use super::language::Language;
use super::sources::Sources;
use super::{BuildRequest, pattern, settings};

/// DOMjudge's interpreter of `.ctd` files, and the one in Python's package `checktestdata`.
const CTD_INTERPRETERS: [&str; 2] = ["checktestdata", "pyctd"];
const TESTLIB_ADDRESS: &str =
    "https://raw.githubusercontent.com/MikeMirzayanov/testlib/master/testlib.h";

/// An alias counts only at the top level, since a program for both versions makes it within `try` or `if`.
static CALLS_OLD_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern::built_in(r"(?m)^[^#\n]*\b(raw_input|xrange)\s*\(|^\w+\s*=\s*(raw_input|xrange)\s*$")
});
static DEFINES_OLD_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern::built_in(r"\b(raw_input|xrange)\s*=|\b(def|import|as)\s+(raw_input|xrange)\b")
});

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
    let has = |sign: &Regex| {
        parts
            .iter()
            .any(|place| sign.is_match(&sources.files[place]))
    };
    if has(&CALLS_OLD_NAME) && !has(&DEFINES_OLD_NAME) {
        return Err(python_2());
    }
    Ok(())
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
