//! Every report in full, in both languages. `INSTA_UPDATE=always` writes the snapshots anew.

use crate::support::*;
use crate::verify::{ADD, MULTIPLY, SHELL};

const LOCALES: [&str; 2] = ["en", "zh"];

const PROBLEM: &str = r#"
time_limit = 20
generator = "generate"

[[subtask]]
name = "small"
score = 40
cases = ["1", "2"]

[[subtask]]
name = "large"
score = 60
cases = ["3"]
"#;

/// Accepted on case 2, wrong on case 1, and it crashes on case 3.
const FLAWED: &str =
    "read a b; [ $a = 10 ] && { echo 'too <big> & bad' >&2; exit 7; }; echo $((a * b))";

/// What differs between runs and machines, and what stands in for it.
const MASKS: [(&str, &str); 9] = [
    (r"\b20\d\d-\d\d-\d\d\b", "[date]"),
    (r"<!-- judge seal .* -->", "<!-- judge seal -->"),
    (r"(?s)<style>.*</style>", "<style>…</style>"),
    (r" +[\d.]+ (ms|s|秒)\b", " [time]"),
    (r" +[\d.]+ MiB", " [memory]"),
    (
        r#""(cpu_ms|wall_ms|memory_kib|elapsed_ms)": ?[\d.]+"#,
        r#""$1":0"#,
    ),
    (r#" time="[\d.]+""#, r#" time="0""#),
    (r"\.sh-[0-9a-f]{6}/", ".sh-[hash]/"),
    (r"/\S*/judge-test-\w+", "[scratch]"),
];

#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for (pattern, mask) in MASKS {
        settings.add_filter(pattern, mask);
    }
    settings.bind(|| insta::assert_snapshot!(name, text));
}

fn with_class() -> Folder {
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .sum_cases("cases/sum")
        .file("cases/sum/problem.toml", PROBLEM)
        .script(
            "cases/sum/generate",
            "echo $(($1 % 90 + 1)) $(($1 % 70 + 1))",
        )
        .file("cases/sum/submissions/accepted/add.sh", ADD)
        .file("class/ada/sum.sh", ADD)
        .file("class/张三/sum.sh", FLAWED)
        .file("class/absent/notes.txt", "");
    folder
}

const RUN: &str = "sum --source class/张三/sum.sh --no-sandbox -j 1";

#[test]
fn a_run_in_the_terminal() {
    for locale in LOCALES {
        let ran = with_class().run(&format!("{RUN} -v --locale {locale}"));
        assert_snapshot(&format!("run-{locale}"), &ran.exits(1).text());
    }
}

#[test]
fn a_run_as_json_and_as_events() {
    let folder = with_class();
    assert_snapshot("run-json", &format!("{:#}", folder.json(RUN).report()));
    let events = folder.run(&format!("{RUN} --format events"));
    assert_snapshot("run-events", &events.exits(1).text());
}

#[test]
fn a_run_in_ci() {
    let folder = with_class();
    let mut judge = folder.judge(&format!("{RUN} --junit junit.xml --format json"));
    judge
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", folder.path(""))
        .env("GITHUB_STEP_SUMMARY", folder.path("summary.md"));
    assert_snapshot("github-log", &Ran::of(&mut judge).exits(1).stderr);
    assert_snapshot("github-summary", &folder.read("summary.md"));
    assert_snapshot("junit", &folder.read("junit.xml"));
}

#[test]
fn a_class_in_the_terminal_and_in_a_sheet() {
    for locale in LOCALES {
        let folder = with_class();
        let ran = folder.run(&format!(
            "grade class --no-sandbox --csv marks.csv --locale {locale}"
        ));
        assert_snapshot(&format!("grade-{locale}"), &ran.exits(0).text());
        assert_snapshot(&format!("sheet-{locale}"), &folder.read("marks.csv"));
    }
}

/// A page draws times as bars, so it is made from a stored report.
#[test]
fn a_page() {
    let folder = Folder::new();
    let report = include_str!("../releases/9d4689b/reports/subtasks.json");
    folder.file("report.json", report);
    for locale in LOCALES {
        let merge = format!("merge report.json --html page.html --locale {locale}");
        folder.run(&merge).exits(1);
        assert_snapshot(&format!("page-{locale}"), &folder.read("page.html"));
    }
}

#[test]
fn a_problem_under_test() {
    for locale in LOCALES {
        let folder = with_class();
        folder
            .file("cases/sum/submissions/accepted/multiply.sh", MULTIPLY)
            .file("multiply.sh", MULTIPLY);
        let run = |command: &str| folder.run(&format!("{command} --no-sandbox --locale {locale}"));

        let verified = run("verify sum").exits(1);
        // Which case is slowest is a matter of chance.
        let mut steady: Vec<&str> = verified.stdout.lines().collect();
        steady.retain(|line| !line.contains(".sh on") && !line.contains(".sh，"));
        assert_snapshot(&format!("verify-{locale}"), &steady.join("\n"));

        let reference = "--reference class/ada/sum.sh";
        let stressed = run(&format!(
            "stress sum --source multiply.sh {reference} --seed 1 -j 1"
        ));
        assert_snapshot(&format!("stress-{locale}"), &stressed.exits(1).text());

        folder.remove("cases/sum/3.out");
        let answered = run(&format!("answer sum {reference}"));
        assert_snapshot(&format!("answer-{locale}"), &answered.exits(0).text());
    }
}
