//! Checks the docs against the real command, one test for each page.
//!
//! - Every link must lead to a file, and to a heading if it names one.
//! - Every call of `judge`, in a block or in inline code, must use real commands and flags.
//! - A block marked `file=NAME` is saved as that file, in a folder that starts empty for each page.
//! - In a `console` block, each `$` command must print the lines below it; `...` stands for any
//!   lines, and times and sizes may differ. `.ci/run` runs the commands that need the checkout.

mod calls;
mod links;
mod page;
mod planted_faults;
mod sessions;

use std::fs;
use std::path::{Path, PathBuf};

use regex::bytes::{Regex, RegexBuilder};

use self::calls::Vocabulary;
use self::page::Page;
use self::sessions::{Machine, Need};
use crate::support::{can_sandbox, has, say_skipped};

fn pattern(text: &str) -> Regex {
    RegexBuilder::new(text).unicode(false).build().unwrap()
}

/// The Markdown files under `docs` and `solutions`, and the README.
fn all_pages(root: &Path) -> Vec<PathBuf> {
    let mut pages = vec![root.join("README.md")];
    for folder in ["docs", "solutions"] {
        for entry in walkdir::WalkDir::new(root.join(folder)).sort_by_file_name() {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages
}

/// All that is wrong with the page at `path`.
fn faults(root: &Path, path: &Path, machine_has: Machine) -> Vec<String> {
    let page = Page::read(path);
    let mut faults = links::faults(&page);
    faults.extend(Vocabulary::of(root).faults(&page));
    faults.extend(sessions::first_fault(&page, machine_has));
    faults
}

/// Says what is missing, and fails in CI.
fn this_machine_has(need: Need, command: &str) -> bool {
    let is_met = match need {
        Need::Program(name) => has(&[name]),
        Need::Sandbox => can_sandbox(&[]),
    };
    if !is_met {
        say_skipped(&format!("only `{command}` and the rest of its block"));
    }
    is_met
}

/// Checks each page whose path from the checkout's root `is_chosen`, and returns how many were.
fn check_pages(is_chosen: impl Fn(&str) -> bool) -> Option<usize> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    if !fs::exists(root.join("docs")).unwrap() {
        say_skipped("the docs are not part of the published crate");
        return None;
    }
    let mut checked = 0;
    let mut report = String::new();
    for path in all_pages(root) {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap();
        if is_chosen(name) {
            checked += 1;
            for fault in faults(root, &path, &this_machine_has) {
                report += &format!("{name}: {fault}\n");
            }
        }
    }
    assert!(report.is_empty(), "\n{report}");
    Some(checked)
}

macro_rules! one_test_each {
    ($($test:ident: $page:literal,)*) => {
        const PAGES_WITH_A_TEST: &[&str] = &[$($page),*];

        $(
            #[test]
            fn $test() {
                let checked = check_pages(|name| name == $page);
                assert_ne!(checked, Some(0), "there is no {}", $page);
            }
        )*
    };
}

one_test_each! {
    readme: "README.md",
    cache: "docs/cache.md",
    causes: "docs/causes.md",
    ci: "docs/ci.md",
    contests: "docs/contests.md",
    development: "docs/development.md",
    export: "docs/export.md",
    formats: "docs/formats.md",
    grading: "docs/grading.md",
    harden: "docs/harden.md",
    languages: "docs/languages.md",
    performance: "docs/performance.md",
    problems: "docs/problems.md",
    quick_start_in_chinese: "docs/quick-start.zh.md",
    reports: "docs/reports.md",
    running: "docs/running.md",
    sandbox: "docs/sandbox.md",
    setting: "docs/generate-and-verify.md",
    stress: "docs/stress.md",
    teaching: "docs/teaching.md",
    teaching_in_chinese: "docs/teaching.zh.md",
    contests_in_chinese: "docs/contests.zh.md",
    testing: "docs/setting-a-problem.md",
}

#[test]
fn readmes_of_the_solutions() {
    assert_ne!(check_pages(|name| name.starts_with("solutions/")), Some(0));
}

/// A new page is checked even before it has a line in the list above.
#[test]
fn every_other_page() {
    check_pages(|name| !PAGES_WITH_A_TEST.contains(&name) && !name.starts_with("solutions/"));
}
