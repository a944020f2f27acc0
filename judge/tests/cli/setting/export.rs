//! `judge export`

use super::*;

const TARGETS: [&str; 4] = ["kattis", "kattis-2025", "hydro", "luogu"];

#[test]
fn subtasks_score_the_same_in_every_target() {
    if !can_sandbox(&["python3", "g++", "sh"]) {
        return;
    }
    let folder =
        sum_with_subtasks("[[submission]]\npath = 'partially_accepted/small.py'\nscore = 30");
    // It would earn `large`, if that did not require `small`.
    folder.file("big.py", SUM_PY.replace("a + b", "a + b if a > 1 else 0"));
    for target in TARGETS {
        folder
            .run(&format!("export sum --to {target} --out {target}.zip"))
            .exits(0)
            .says("2 submissions judged before and after");
        let judged = |source: &str| folder.json(&format!("{target}.zip --source {source}"));
        judged("add.py").scores(100.0, 100.0);
        judged("sum/submissions/partially_accepted/small.py").scores(30.0, 100.0);
        judged("big.py").scores(0.0, 100.0);
    }

    folder.run("verify kattis.zip").exits(0);
    folder.run("verify kattis-2025.zip").exits(0);
    let small = zipped(&folder, "kattis.zip", "data/secret/1-small/testdata.yaml");
    assert!(small.contains("input_validator_flags: \"15\""), "{small}");
    let of_kattis = |name: &str| zipped(&folder, "kattis-2025.zip", name);
    assert!(of_kattis("submissions/submissions.yaml").contains("score: [30.0,30.0]"));
    let small = of_kattis("data/secret/1-small/test_group.yaml");
    assert!(small.contains("input_validator_args: [\"15\"]"), "{small}");
}

#[test]
fn limits_the_statement_and_samples_are_carried() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let keys =
        "title = '两数: \"和\"'\nstatement = 'text.md'\ntime_limit = 1.5\nmemory_limit = 64\n";
    let folder = sum_with(&format!(
        "{keys}compare = 'tokens'\nignore_case = true\n{RECIPE}"
    ));
    folder
        .file("sum/text.md", gbk("求两数之和。\r\n![](pictures/a.png)"))
        .file("sum/pictures/a.png", "shown")
        .file("sum/sample/1.out", utf16("3\r\n"));
    for target in TARGETS {
        let export = format!("export sum --to {target} --out {target}.zip --no-read-back");
        folder.run(&export).exits(0).says("was not read back");
    }

    let of_legacy = |name: &str| zipped(&folder, "kattis.zip", name);
    assert_eq!(of_legacy(".timelimit"), "1.5\n");
    assert!(of_legacy("problem.yaml").contains("validation: default\n"));
    assert!(of_legacy("problem_statement/problem.zh.tex").contains("{picture1.png}"));
    assert_eq!(of_legacy("problem_statement/picture1.png"), "shown");

    let of_kattis = |name: &str| zipped(&folder, "kattis-2025.zip", name);
    let metadata = of_kattis("problem.yaml");
    for line in [
        "type: pass-fail",
        "zh: \"两数: \\\"和\\\"\"",
        "time_limit: 1.5",
        "memory: 64",
    ] {
        assert!(metadata.contains(line), "{metadata}");
    }
    assert!(of_kattis("statement/problem.zh.md").starts_with("求两数之和。\n"));
    assert_eq!(of_kattis("statement/pictures/a.png"), "shown");
    assert_eq!(of_kattis("data/sample/1-1.ans"), "3\n");

    let statement = zipped(&folder, "hydro.zip", "sum/problem_zh.md");
    assert!(statement.contains("(file://pictures-a.png)\n\n```input1\n1 2\n```"));
    let config = zipped(&folder, "hydro.zip", "sum/testdata/config.yaml");
    assert!(config.contains("time: 1500ms\nmemory: 64m"), "{config}");
    let config = zipped(&folder, "luogu.zip", "config.yml");
    assert!(config.starts_with("1.in:\n  timeLimit: 1500\n  memoryLimit: 65536\n  score: 25\n"));
}

#[test]
fn nothing_is_written_if_a_submission_would_fare_otherwise() {
    if !can_sandbox(&["python3", "g++", "sh"]) {
        return;
    }
    let folder = sum_with(&format!("output_limit = 1\n{RECIPE}"));
    let padded = format!("{SUM_PY}print(' ' * 2_000_000)");
    folder
        .file("sum/submissions/output_limit_exceeded/long.py", padded)
        .run("export sum --to hydro --out sum.zip")
        .exits(1)
        .says("long.py would get AC instead of OLE on sample/1");
    assert!(!folder.path("sum.zip").exists());
    folder
        .run("export sum --to kattis --out sum.zip")
        .exits(0)
        .says("left out: output_limit_exceeded/long.py");
}

#[test]
fn what_is_above_a_targets_caps_is_refused() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let export =
        |folder: &Folder, to: &str| folder.run(&format!("export sum --to {to} --out a.zip"));
    export(&sum_with("memory_limit = 1024"), "hydro")
        .exits(2)
        .says("more than 512 MiB");
    let slow = sum_with(&format!("time_limit = 16\n{RECIPE}"));
    export(&slow, "hydro").exits(2).says("add up to 64 s");

    let many = sum_with("time_limit = 0.1");
    for number in 1..=100 {
        many.case(&format!("sum/secret/{number}"), "1 2\n", "3\n");
    }
    export(&many, "hydro").exits(2).says("101 cases");

    let large = sum_with("");
    let input = std::fs::File::create(large.path("sum/sample/1.in"));
    input.unwrap().set_len(100_000_001).unwrap();
    export(&large, "luogu").exits(2).says("would have 101 MB");
    assert!(!large.path("a.zip").exists());
}

#[test]
fn a_helper_is_built_in_the_targets_standard() {
    if !can_sandbox(&["python3", "g++", "sh"]) {
        return;
    }
    let folder = sum_with("checker = 'check.cpp'");
    folder.file(
        "sum/check.cpp",
        "static_assert(__cplusplus > 201402, \"\");\nint main() {}",
    );
    for target in ["hydro", "luogu"] {
        let ran = folder.run(&format!(
            "export sum --to {target} --out a.zip --no-read-back"
        ));
        ran.exits(2).says("builds this program as c++14");
    }
    folder.run("export sum --to kattis --out a.zip").exits(0);
}

#[test]
fn only_a_pass_fail_group_is_required_in_the_2025_format() {
    if !can_sandbox(&["python3", "g++", "sh"]) {
        return;
    }
    let subtasks = SUBTASKS.replace("score = 30", "score = 30\naggregate = 'sum'");
    let folder = sum_with(&format!("{RECIPE}{subtasks}"));
    folder
        .run("export sum --to kattis-2025 --out a.zip")
        .exits(0);
    let settings = |group: &str| {
        zipped(
            &folder,
            "a.zip",
            &format!("data/secret/{group}/test_group.yaml"),
        )
    };
    assert!(settings("2-large").contains("require_pass: [\"secret/1-small-passed\"]"));
    assert!(settings("1-small-passed").starts_with("max_score: 0\nscore_aggregation: pass-fail"));
}

#[test]
fn rounding_to_whole_points_is_told() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(&RECIPE.replace("count = 3", "count = 2"));
    folder
        .file("sum/submissions/wrong_answer/three.py", "print(3)")
        .run("export sum --to luogu --out sum.zip")
        .exits(0)
        .says("three.py scores 33 instead of 33.33");
}

#[test]
fn what_a_target_cannot_judge_is_refused_by_name() {
    if !can_sandbox(&["python3", "g++"]) {
        return;
    }
    let files = "input_file = 'sum.in'\noutput_file = 'sum.out'";
    for (keys, target, told) in [
        (files, "kattis", "these input and output files"),
        (
            "input_file = 'a.txt'",
            "hydro",
            "these input and output files",
        ),
        ("checker = 'gen.py'", "luogu", "in this language"),
        ("grader = ['add.cpp']", "kattis", "use `--to kattis-2025`"),
        (
            "passes = 2\nchecker = 'gen.py'",
            "kattis",
            "use `--to kattis-2025`",
        ),
        (
            "[[subtask]]\ncases = ['sample']\ntime_limit = 1\n[[subtask]]\ncases = ['secret']",
            "kattis",
            "limits that differ between cases",
        ),
        (
            "[[subtask]]\nname = 'a'\ncases = ['sample']\n[[subtask]]\ncases = ['secret']\naggregate = 'sum'\nrequires = ['a']",
            "luogu",
            "`requires` on a subtask that adds up",
        ),
        ("output_only = true", "kattis", "an output-only task"),
        ("grader = ['gen.py']", "hydro", "this grader"),
    ] {
        let folder = sum_with(keys);
        folder
            .case("sum/secret/1", "2 2\n", "4\n")
            .file("sum/add.cpp", "");
        let ran = folder.run(&format!("export sum --to {target} --out sum.zip"));
        ran.exits(2).says("cannot express").says(told);
    }

    let folder = sum_with(files);
    let through_files =
        "open('sum.out', 'w').write(str(sum(map(int, open('sum.in').read().split()))))";
    folder.file("sum/submissions/accepted/add.py", through_files);
    folder.run("export sum --to hydro --out sum.zip").exits(0);
    folder.run("sum.zip add.py").exits(1);
}

#[test]
fn a_file_is_replaced_only_when_asked_and_by_the_same_bytes() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    let export = |rest: &str| folder.run(&format!("export sum --to luogu --out {rest}"));
    export("sum.tar").exits(2).says("ends in .zip");
    folder.file("mine.zip", "mine");
    export("mine.zip").exits(2).says("--force");
    assert_eq!(folder.read("mine.zip"), "mine");

    export("mine.zip --force")
        .exits(0)
        .says("replaced mine.zip");
    export("again.zip")
        .exits(0)
        .says("cannot express it: the submissions");
    let bytes = |name: &str| std::fs::read(folder.path(name)).unwrap();
    assert_eq!(bytes("mine.zip"), bytes("again.zip"));
    let onto_itself = folder.run("export mine.zip --to hydro --out mine.zip --force");
    onto_itself.exits(2).says("is the problem itself");
}

#[test]
fn a_grader_is_carried_where_it_can_be_linked() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let grader = "#include <cstdio>\nint add(int, int);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
    let folder = Folder::with_sum();
    folder
        .file("sum/problem.toml", "grader = ['grader.cpp']")
        .file("sum/grader.cpp", grader)
        .file(
            "sum/submissions/accepted/a.cpp",
            "int add(int a, int b) { return a + b; }",
        );
    for target in ["kattis-2025", "luogu"] {
        let export = format!("export sum --to {target} --out {target}.zip");
        folder.run(&export).exits(0).says("1 submission judged");
    }
    assert_eq!(
        zipped(&folder, "kattis-2025.zip", "include/cpp/grader.cpp"),
        grader
    );
}
