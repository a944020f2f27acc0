//! What the fuzzers call.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use judge_engine::verdicts::Mismatch;
use judge_run::compare::{Pair, reference};
use judge_os::files;
use judge_formats::load::Loader;
use judge_model::{CaseResult, Marks, Outcome, Problem, Verdict};
use judge_report::Locale;
use judge_os::sys::Cancel;

/// Two bytes choose the rule and the chunk size; the rest is both texts, with 0xFE between them.
pub fn compare(data: &[u8]) {
    let [choice, chunk, texts @ ..] = data else {
        return;
    };
    let mut texts = texts.splitn(2, |&byte| byte == 0xfe).map(<[u8]>::to_vec);
    let (expected, actual) = (
        texts.next().unwrap_or_default(),
        texts.next().unwrap_or_default(),
    );
    let rule = reference::rule(*choice);
    reference::assert_agrees(&expected, &actual, &rule, usize::from(chunk % 32) + 1);

    let marks = [Marks::Kept, Marks::Expected, Marks::Both][usize::from(*choice) / 32 % 3];
    let pair = Pair::new(&expected, &actual, 0, marks).expect("bytes in memory can be read");
    let Some(mismatch) = Mismatch::find(&pair, &rule).expect("bytes in memory can be read") else {
        return;
    };
    let reason = mismatch.describe(&pair, &rule);
    let explanation = judge_engine::excerpts::difference(&pair, &rule, &mismatch);

    let mut shown = Locale::English.say(&reason.expect("bytes in memory can be read"));
    shown.extend(explanation.diff.into_iter().flat_map(|row| row.parts));
    shown.extend(explanation.hint.map(|hint| Locale::English.say(&hint)));
    assert!(!shown.contains(char::is_control));
}

const SETTINGS_FILES: &[&str] = &[
    "problem.toml",
    "problem.xml",
    "config.yaml",
    "config.yml",
    "config.ini",
    "suite.yml",
    "package.zip",
    "problem.yaml",
    "data/secret/testdata.yaml",
    "data/secret/a/test_group.yaml",
    "submissions/submissions.yaml",
];
const CASE_FILES: &[&str] = &[
    "1.in",
    "1.out",
    "2-1.in",
    "2-1.out",
    "tests/01",
    "tests/01.a",
    "check.cpp",
    "data/sample/1.in",
    "data/sample/1.ans",
    "data/secret/a/1.in",
    "data/secret/a/1.ans",
    "submissions/accepted/a.py",
];

/// One byte chooses which of a package's files the rest becomes.
pub fn load(data: &[u8]) {
    static CANCEL: LazyLock<Cancel> =
        LazyLock::new(|| Cancel::on_interrupt().expect("pipes can be made"));
    let [choice, content @ ..] = data else { return };
    let name = SETTINGS_FILES[usize::from(*choice) % SETTINGS_FILES.len()];
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    write_package(folder.path(), name, content);

    let mut path = folder.path().to_owned();
    if ["suite.yml", "package.zip"].contains(&name) {
        path.push(name);
    }
    if let Ok(problem) = Loader::new(CANCEL.clone()).load("fuzz", &path, false) {
        assert_can_be_scored(&problem);
    }
}

fn write_package(folder: &Path, settings_file: &str, content: &[u8]) {
    let write = |name: &str, content: &[u8]| {
        let path = folder.join(name);
        fs::create_dir_all(files::parent(&path)).expect("it can be created");
        fs::write(path, content).expect("it can be written");
    };
    for name in CASE_FILES {
        write(name, b"1\n");
    }
    // Those in a subfolder are read only as part of a Kattis package.
    if settings_file.contains('/') {
        let is_legacy = settings_file.ends_with("testdata.yaml");
        let version = if is_legacy { "legacy" } else { "2025-09" };
        let metadata = format!("problem_format_version: {version}\ntype: scoring\n");
        write("problem.yaml", metadata.as_bytes());
    }
    write(settings_file, content);
}

fn assert_can_be_scored(problem: &Problem) {
    let verdicts = [Verdict::Accepted, Verdict::WrongAnswer];
    let mut outcome = Outcome::default();
    for (case, verdict) in problem.cases.iter().zip(verdicts.into_iter().cycle()) {
        let result = CaseResult::unrun(&case.name, verdict, None);
        outcome.cases.push(result);
    }
    let positions: Vec<usize> = (0..problem.cases.len()).collect();
    outcome.settle(problem.scoring.as_ref(), &positions, positions.len());
    assert!(
        outcome.score.is_finite() && outcome.score <= outcome.max_score,
        "{outcome:?}"
    );
}
