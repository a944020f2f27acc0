//! `judge verify`

use crate::support::*;
use crate::{formats, kattis};

/// Submissions are shell scripts, which build at once.
pub const SHELL: &str = "[language.shell]\nextensions = [\"sh\"]\nrun = [\"sh\", \"{source}\"]";
pub const ADD: &str = "read a b; echo $((a + b))";
pub const MULTIPLY: &str = "read a b; echo $((a * b))";

fn sound() -> Folder {
    let folder = Folder::with_sum();
    folder
        .file("judge.toml", SHELL)
        .file(
            "sum/problem.toml",
            "validator = \"valid\"\ntime_limit = \"200ms\"",
        )
        .script(
            "sum/valid",
            "read a b && [ -n \"$b\" ] || { echo two numbers are needed >&2; exit 1; }",
        );
    folder
        .file("sum/submissions/accepted/add.sh", ADD)
        .file("sum/submissions/wrong_answer/times.sh", MULTIPLY);
    folder
}

#[test]
fn a_sound_problem_shows_what_defeats_what_and_its_margin() {
    let folder = sound();
    folder
        .file("sum/submissions/run_time_error/crash.sh", "exit 1")
        .file("sum/submissions/accepted/a.hs", "");
    folder.file(
        "sum/submissions/time_limit_exceeded/spin.sh",
        "timeout 5 sh -c 'while :; do :; done'",
    );
    let ran = folder
        .run("verify sum --no-sandbox --html r.html")
        .exits(0)
        .says("3 inputs valid")
        .says("time margin")
        .says("accepted/a.hs not checked");
    assert!(
        ran.stdout
            .lines()
            .any(|line| line.contains("times.sh") && line.ends_with("1, 3")),
        "{}",
        ran.stdout
    );
    assert!(folder.read("r.html").contains("times.sh"));
}

#[test]
fn all_faults_are_reported_in_one_run() {
    let folder = sound();
    folder
        .case("sum/4", "7\n", "7\n")
        .case("sum/5", "1 2\n", "3\n")
        .file("sum/6.out", "")
        .file("sum/7.in", "0 0\n");
    folder
        .file("sum/submissions/wrong_answer/right.sh", ADD)
        .file("sum/submissions/accepted/times.sh", MULTIPLY)
        .file("sum/submissions/time_limit_exceeded/wrong.sh", "echo");
    let expected = [
        "sum/4.in is not valid input: exit code 1: two numbers are needed",
        "duplicate inputs: 1, 5",
        "sum/6.out has no input",
        "sum/7.in has no expected output",
        "wrong_answer/right.sh passes, but should get WA: the cases are weak",
        "accepted/times.sh gets WA on 1",
        "time_limit_exceeded/wrong.sh gets WA on 1",
    ];
    expected
        .into_iter()
        .fold(folder.run("verify sum --no-sandbox").exits(1), Ran::says);
    assert_eq!(
        folder.json("verify sum --no-sandbox").report()["faults"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
}

#[test]
fn a_checker_must_take_the_answers_and_not_take_everything() {
    let folder = Folder::with_sum();
    folder
        .file("sum/problem.toml", "checker = \"check\"")
        .script("sum/check", "exit 0");
    folder
        .run("verify sum --no-sandbox")
        .exits(1)
        .says("an empty output passes every case");
    folder
        .script("sum/check", "grep -q '[36]' \"$2\" || exit 1")
        .run("verify sum --no-sandbox")
        .exits(1)
        .says("sum/2.out does not pass the checker");
}

#[test]
fn kattis_claims_follow_the_version_and_submissions_yaml() {
    let with = |metadata: &str| {
        let folder = kattis::package(
            &format!("{metadata}limits: {{ time_limit: 1 }}"),
            &[("secret/easy", "1 2\n", "3"), ("secret/hard", "2 2\n", "4")],
        );
        folder.file("judge.toml", SHELL).file(
            "t/submissions/run_time_error/both.sh",
            "read a b; [ $a = 1 ]",
        );
        folder
    };
    with("").run("verify t --no-sandbox").exits(0);
    let folder = with(kattis::NEW);
    folder
        .run("verify t --no-sandbox")
        .exits(1)
        .says("gets WA on secret/easy");
    let verify = |yaml: &str| {
        folder
            .file(
                "t/submissions/submissions.yaml",
                format!("run_time_error: {{ permitted: [WA, RTE] }}\n{yaml}"),
            )
            .run("verify t --no-sandbox")
    };
    verify("'*/{both,other}{,2}.sh': { secret/h*: { required: [RTE] } }").exits(0);
    verify("'*/both.sh': { secret/easy: { permitted: [AC] } }").exits(1);
    verify("'*/both.sh': { score: [50, 100] }")
        .exits(1)
        .says("should score from 50");
    folder.script("t/input_validators/v.sh", "exit 0");
    verify("").exits(1).says("is not valid input: exit code 0");
}

/// A 2025-09 package of `sum`, whose input validator wants two words.
fn kattis_sum(limits: &str) -> Folder {
    let folder = kattis::package(
        &format!("{}limits: {{ {limits} }}", kattis::NEW),
        &[("secret/1", "1 2\n", "3")],
    );
    folder
        .file("judge.toml", SHELL)
        .file("t/submissions/accepted/add.sh", ADD);
    folder.file(
        "t/input_validators/v.sh",
        "read a b && [ -n \"$b\" ] && exit 42",
    );
    folder
}

#[test]
fn validators_are_tried_on_the_cases_kept_for_that() {
    let folder = kattis_sum("time_limit: 1");
    let trial = |name: &str, input: &str, output: &str| {
        folder
            .case(&format!("t/data/{name}"), input, output)
            .file(&format!("t/data/{name}.ans"), "yes");
    };
    folder.file("t/data/invalid_input/short.in", "1\n");
    trial("invalid_output/no", "1 1\n", "no");
    trial("valid_output/loud", "1 1\n", "YES");
    folder
        .run("verify t --no-sandbox")
        .exits(0)
        .says("the validators pass 3 tests");

    folder
        .file("t/data/invalid_input/fine.in", "1 1\n")
        .file("t/data/valid_output/bare.in", "1 1\n");
    folder.file(
        "t/data/valid_output/loud.yaml",
        "output_validator_args: [case_sensitive]",
    );
    trial("invalid_output/yes", "1 1\n", "yes");
    trial("invalid_output/short", "1\n", "no");
    let expected = [
        "invalid_input/fine.in is meant to be invalid",
        "invalid_output/yes.out is meant to be wrong",
        "invalid_output/short.in is not valid input",
        "valid_output/loud.out gets WA",
        "valid_output/bare.out: cannot be read",
        "5 faults",
    ];
    expected
        .into_iter()
        .fold(folder.run("verify t --no-sandbox").exits(1), Ran::says);

    folder
        .file("t/input_validators/other.viva", "")
        .run("verify t --no-sandbox")
        .says("2 invalid inputs went unchecked");
    folder.file("t/data/invalid_input/test_group.yaml", "typo: 1");
    folder
        .json("t -- echo 3")
        .exits(0)
        .gives("secret/1:AC")
        .says("typo");
}

#[test]
fn a_validator_finds_the_files_of_its_case() {
    let folder = kattis_sum("time_limit: 1");
    folder
        .file("t/input_validators/v.sh", "[ -f extra.txt ] && exit 42")
        .run("verify t --no-sandbox")
        .exits(1);
    folder
        .file("t/data/secret/1.files/extra.txt", "")
        .run("verify t --no-sandbox")
        .exits(0);
}

#[test]
fn a_submission_that_is_only_just_too_slow_gets_a_warning() {
    let folder = kattis_sum("time_limit: 0.1, time_multipliers: { time_limit_to_tle: 20 }");
    let sleeper = |name: &str, seconds: u32| {
        folder.file(
            &format!("t/submissions/time_limit_exceeded/{name}.sh"),
            format!("sleep {seconds}; echo 3"),
        )
    };
    sleeper("far", 30);
    sleeper("near", 2)
        .run("verify t --no-sandbox")
        .exits(0)
        .says("near.sh is only just too slow")
        .omits("far.sh is");
    folder.file(
        "t/submissions/submissions.yaml",
        "time_limit_exceeded: { use_for_time_limit: false }",
    );
    folder
        .run("verify t --no-sandbox")
        .exits(0)
        .omits("only just");
}

#[test]
fn submissions_yaml_may_name_a_language_and_an_entry_point() {
    let folder = kattis_sum("time_limit: 1");
    folder
        .file("t/submissions/accepted/old.sh", "exit 1")
        .file("t/submissions/accepted/add.txt", ADD);
    folder
        .file("t/submissions/accepted/two/main.sh", "exit 1")
        .file("t/submissions/accepted/two/start.sh", ADD);
    let verify = |entry_point: &str| {
        let languages = "accepted/old.sh: { language: csh }\naccepted/add.txt: { language: shell }";
        let yaml = format!("{languages}\naccepted/two: {{ entrypoint: {entry_point} }}");
        folder
            .file("t/submissions/submissions.yaml", yaml)
            .run("verify t --no-sandbox")
    };
    verify("start.sh")
        .exits(0)
        .says("add.txt AC")
        .says("two AC")
        .says("not checked: no language is known for `csh`");
    verify("lost.sh")
        .exits(1)
        .says("its entry point `lost.sh` is none of its sources");
}

#[test]
fn polygon_tags_are_claims() {
    let verify = |tag: &str| {
        let folder = formats::polygon(
            "",
            &format!(
                "<solutions><solution tag=\"{tag}\"><source path=\"s/echo.sh\"/></solution></solutions>"
            ),
        );
        folder
            .file("judge.toml", SHELL)
            .file("t/s/echo.sh", "cat")
            .run("verify t --no-sandbox")
    };
    verify("wrong-answer").exits(0);
    verify("rejected").exits(0);
    verify("main")
        .exits(1)
        .says("main/echo.sh gets WA on tests/02");
}

/// Interrupts `verify` once a program has made the file `stuck`, and returns all that it printed.
fn interrupted(folder: &Folder) -> Ran {
    let running = folder.start("verify sum --no-sandbox -j 1 --time-limit 20 --html r.html");
    eventually("a program is stuck", || folder.path("stuck").exists());
    let ran = Ran {
        code: running.end_with(Signal::INT),
        stdout: folder.log(),
        stderr: String::new(),
    };
    assert!(!folder.read("r.html").contains("no faults"));
    ran.exits(130).omits("no faults")
}

fn stuck_on_the_third_case(folder: &Folder) -> String {
    let mark = folder.path("stuck");
    format!(
        "read a b; [ $a = 10 ] && touch {} && sleep 30",
        mark.display()
    )
}

#[test]
fn an_interrupted_run_reports_its_faults_and_no_false_one() {
    let folder = sound();
    let stuck = format!("{}; echo $((a + b))", stuck_on_the_third_case(&folder));
    folder
        .file("sum/submissions/accepted/bad.sh", MULTIPLY)
        .file("sum/submissions/wrong_answer/late.sh", stuck);
    interrupted(&folder)
        .says("3 inputs valid")
        .says("ok accepted/add.sh AC")
        .says("accepted/bad.sh gets WA on 1")
        .says("wrong_answer/late.sh interrupted after 2 of 3 cases")
        .says("wrong_answer/times.sh interrupted after 0 of 3 cases")
        .says("interrupted; 1 fault found so far; 2 submissions judged");
}

#[test]
fn an_interrupted_validator_rejects_nothing() {
    let folder = sound();
    folder.script(
        "sum/valid",
        &format!("{}; true", stuck_on_the_third_case(&folder)),
    );
    interrupted(&folder)
        .says("2 inputs valid")
        .says("interrupted; not everything was checked");
    folder.remove("stuck").file("sum/9.out", "");
    interrupted(&folder)
        .says("sum/9.out has no input")
        .says("1 fault found so far");
}

#[test]
fn a_case_in_no_subtask_is_a_fault_once_it_leaves_a_wrong_submission_full_marks() {
    let folder = sound();
    let verify = |cases: &str| {
        let settings = format!("[[subtask]]\ncases = {cases}");
        folder
            .file("sum/problem.toml", settings)
            .run("verify sum --no-sandbox")
    };
    verify(r#"["1", "2"]"#).exits(0);
    verify(r#"["2"]"#)
        .exits(1)
        .says("sum/1.in is in no subtask")
        .says("wrong_answer/times.sh gets the full score despite its WA");
}
