//! What the name of a folder under `submissions/` claims about the programs in it.

use std::path::Path;

use judge_model::Verdict::{self, *};
use judge_model::{Expectation, Result, Submission, text};
use judge_os::files;

// Kattis knows four verdicts. Running out of memory is a crash there, and too much output is either.
const KATTIS_WRONG: &[Verdict] = &[WrongAnswer, OutputLimit];
const KATTIS_SLOW: &[Verdict] = &[TimeLimit];
const KATTIS_CRASH: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];

/// Our verdicts for one of Kattis's.
pub fn kattis_verdicts(code: &str) -> Option<&'static [Verdict]> {
    Some(match code {
        "AC" => &[Accepted],
        "WA" => KATTIS_WRONG,
        "TLE" => KATTIS_SLOW,
        "RTE" => KATTIS_CRASH,
        _ => return None,
    })
}

pub const ANY_FAILURE: &[Verdict] = &[
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
];

/// Some case has one of `required`, and every other case has one of those, of `also`, or AC.
pub fn fails_by(required: &[Verdict], also: &[Verdict]) -> Expectation {
    Expectation {
        permitted: [&[Accepted], required, also].concat(),
        required: required.into(),
        ..Expectation::default()
    }
}

/// Legacy Kattis packages allow more beside the verdict that a folder is named after.
pub fn of_folder(folder: &str, legacy: bool) -> Option<Expectation> {
    let mut claim = match folder {
        "accepted" => fails_by(&[], &[]),
        "wrong_answer" => fails_by(KATTIS_WRONG, &[]),
        "time_limit_exceeded" if legacy => fails_by(KATTIS_SLOW, KATTIS_WRONG),
        "time_limit_exceeded" => fails_by(KATTIS_SLOW, &[]),
        "run_time_error" if legacy => fails_by(KATTIS_CRASH, ANY_FAILURE),
        "run_time_error" => fails_by(KATTIS_CRASH, &[]),
        "memory_limit_exceeded" => fails_by(&[MemoryLimit], &[]),
        "output_limit_exceeded" => fails_by(&[OutputLimit], &[]),
        "rejected" => fails_by(ANY_FAILURE, &[]),
        "brute_force" => fails_by(&[KATTIS_SLOW, KATTIS_CRASH].concat(), &[]),
        "partially_accepted" => {
            return Some(Expectation {
                partial: true,
                ..Expectation::default()
            });
        }
        _ => return None,
    };
    claim.sets_time_limit = if legacy {
        folder == "accepted"
    } else {
        !claim.permitted.contains(&TimeLimit)
    };
    Some(claim)
}

/// Every program in a folder of `root/submissions`. A file that lies there directly has no claim.
pub fn submissions(root: &Path, legacy: bool) -> Result<Vec<Submission>> {
    let mut found = Vec::new();
    for entry in files::list_if_present(&root.join("submissions"))? {
        let entry_name = files::file_name(&entry);
        let is_document = ["md", "txt", "yaml"].contains(&files::extension(&entry).as_str());
        if !entry.is_dir() && !is_document {
            found.push(Submission {
                name: text::printable(&entry_name),
                path: entry.clone(),
                ..Submission::default()
            });
        }

        for path in files::list_if_present(&entry)? {
            let claim = expected_results(&path).or_else(|| of_folder(&entry_name, legacy));
            found.push(Submission {
                name: text::printable(format!("{entry_name}/{}", files::file_name(&path))),
                path,
                claims: Vec::from_iter(claim),
                ..Submission::default()
            });
        }
    }
    Ok(found)
}

/// DOMjudge's `@EXPECTED_RESULTS@: A, B` in a source.
fn expected_results(path: &Path) -> Option<Expectation> {
    let head = String::from_utf8_lossy(&files::head(path, 4096)).into_owned();
    let (_, rest) = head.split_once("@EXPECTED_RESULTS@:")?;
    // The line may close a block comment.
    let names = rest.lines().next()?.trim_end_matches(['*', '/', ' ']);

    let mut listed = Vec::new();
    for name in names.split(',') {
        listed.extend_from_slice(domjudge_verdicts(name)?);
    }
    let may_pass = listed.contains(&Accepted);
    let mut failures = listed;
    failures.retain(|verdict| verdict.is_failure());

    let mut claim = if may_pass {
        fails_by(&[], &failures)
    } else {
        fails_by(&failures, &[])
    };
    claim.sets_time_limit = failures.is_empty();
    Some(claim)
}

fn domjudge_verdicts(name: &str) -> Option<&'static [Verdict]> {
    match name.trim().to_uppercase().replace('_', "-").as_str() {
        "CORRECT" | "ACCEPTED" | "AC" => Some(&[Accepted]),
        "WRONG-ANSWER" | "NO-OUTPUT" | "OUTPUT-LIMIT" | "WA" => Some(KATTIS_WRONG),
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" | "TLE" => Some(KATTIS_SLOW),
        "RUN-ERROR" | "RUN-TIME-ERROR" | "RTE" => Some(KATTIS_CRASH),
        _ => None,
    }
}
