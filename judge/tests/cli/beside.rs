//! `judge FILE`, on the cases that other tools keep beside a source.

use serde_json::json;

use crate::support::*;

fn with_source() -> Option<Folder> {
    let folder = Folder::new();
    folder.file("a.py", SUM_PY);
    can_sandbox(&["python3"]).then_some(folder)
}

fn cph(source: &str, tests: &[(&str, &str)]) -> serde_json::Value {
    let test = |(input, output): &(&str, &str)| json!({"id": 1, "input": input, "output": output});
    let tests: Vec<_> = tests.iter().map(test).collect();
    json!({"name": "A", "timeLimit": 1500, "memoryLimit": 64, "srcPath": source, "tests": tests})
}

#[test]
fn the_cases_of_oj_cp_editor_and_competitest_are_found() {
    let Some(folder) = with_source() else { return };
    folder
        .case("test/sample-1", "1 2\n", "3\n")
        .file("a_1.in", "2 2\n")
        .file("a_1.ans", "5\n")
        .file("a_input0.txt", "3 2\n")
        .file("a_output0.txt", "5\n");
    let ran = folder.json("a.py").exits(1);
    ran.gives("a_1:WA a_input0:AC test/sample-1:AC");

    let ran = folder.run("a.py").says("cases beside the source");
    assert_eq!(ran.field("rerun"), "judge a.py --case a_1");
}

#[test]
fn cphs_cases_and_limits_are_read() {
    let Some(folder) = with_source() else { return };
    let stored = cph("/moved/a.py", &[("1 2\n", "3\n"), ("2 2", "5")]);
    folder.file(".cph/.a.py_0f.prob", stored.to_string());
    folder.file(".cph/.a.py_old.py_0f.prob", "of another source");

    let ran = folder.json("a.py").gives("cph/1:AC cph/2:WA");
    let case = &ran.cases()[0];
    assert_eq!(case["time_limit_ms"], 1500.0);
    assert_eq!(case["memory_limit_kib"], 64 * 1024);
    let input = ran.cases()[1]["details"]["input_path"].clone();
    assert_eq!(folder.read(input.as_str().unwrap()), "2 2");

    folder.file(".cph/.a.py_1f.prob", stored.to_string());
    folder.run("a.py").exits(2).says("cph has several files");
    let current = cph(folder.path("a.py").to_str().unwrap(), &[("1 1", "2")]);
    folder.file(".cph/.a.py_2f.prob", current.to_string());
    folder.json("a.py").gives("cph/1:AC");
}

#[test]
fn what_cph_would_judge_otherwise_is_refused() {
    let Some(folder) = with_source() else { return };
    for (key, value, words) in [
        ("interactive", json!(true), "judge try"),
        ("customCheckerPath", json!("check.py"), "checker"),
        ("timeLimit", json!(-5), "-5"),
        ("tests", json!(7), "is not as cph writes it"),
    ] {
        let mut stored = cph("a.py", &[("1 2", "3")]);
        stored[key] = value;
        folder.file(".cph/.a.py_0f.prob", stored.to_string());
        folder.run("a.py").exits(2).says(".prob").says(words);
    }
}

#[test]
fn competitests_single_file_is_read() {
    let Some(folder) = with_source() else { return };
    // In MessagePack: {0: {"input": "1 2", "output": "3"}, 2: {"input": "2 2", "output": "5"}}
    let row = |input: &str, output: &str| {
        [
            b"\x82\xa5input\xa3",
            input.as_bytes(),
            b"\xa6output\xa1",
            output.as_bytes(),
        ]
        .concat()
    };
    let map = [
        &b"\x82\x00"[..],
        &row("1 2", "3"),
        b"\x02",
        &row("2 2", "5"),
    ]
    .concat();
    folder.file("a.testcases", &map);
    folder.json("a.py").gives("testcases/0:AC testcases/2:WA");

    folder.file("a.testcases", [&b"\x91"[..], &row("1 2", "3")].concat());
    folder.json("a.py").gives("testcases/1:AC");

    for damaged in [&map[..map.len() - 1], b"1 2\n", &[0x91; 100_000]] {
        folder.file("a.testcases", damaged);
        folder.run("a.py").exits(2).says("a.testcases: is not as");
    }
}

#[test]
fn each_source_of_a_folder_gets_its_own_cases() {
    let Some(folder) = with_source() else { return };
    folder
        .file("b.py", "print('b')")
        .file("a2.py", "print('a2')")
        .case("a_1", "1 2", "3")
        .case("a1", "1 2", "3")
        .case("a2_1", "", "a2")
        .case("B-1", "", "b")
        .case("test/b/1", "", "b")
        .case("elsewhere/1", "", "none of theirs");
    let ran = folder.json("a.py a2.py b.py").exits(0);
    ran.gives("a1:AC a_1:AC a2_1:AC B-1:AC test/b/1:AC");
    folder
        .run("a.py")
        .exits(0)
        .says("named after other sources")
        .says("B-1.in");
}

#[test]
fn a_generator_takes_no_case_away() {
    for (cases, expected) in [
        (&["test/1", "test/big"][..], "test/1:AC test/big:WA"),
        (&["test/1", "test/big_1"], "test/1:AC test/big_1:WA"),
        (&["test/1", "test/big/1"], "test/1:AC test/big/1:WA"),
        (&["a_1", "test/big"], "a_1:AC test/big:WA"),
        (&["big", "test/1"], "big:WA test/1:AC"),
    ] {
        let Some(folder) = with_source() else { return };
        for case in cases {
            folder.case(case, "1 2", if case.contains("big") { "4" } else { "3" });
        }
        folder.file("big.py", "").json("a.py").gives(expected);
    }
}

#[test]
fn names_pair_up_beside_a_source_as_in_a_problems_folder() {
    let Some(folder) = with_source() else { return };
    for (input, answer) in [
        ("1.in", "1.sol"),
        ("2.txt", "2.ans"),
        ("03", "03.a"),
        ("s_input4.txt", "s_output4.txt"),
    ] {
        folder
            .file(&format!("test/{input}"), "1 2")
            .file(&format!("test/{answer}"), "3");
    }
    folder.file("notes.txt", "");
    folder
        .json("test a.py")
        .gives("1:AC 2:AC 03:AC s_input4:AC");
    folder
        .json("a.py")
        .gives("test/1:AC test/2:AC test/03:AC test/s_input4:AC");
}

#[test]
fn an_input_without_an_expected_output_is_shown_and_not_accepted() {
    let Some(folder) = with_source() else { return };
    folder.file("a_1.in", "20 22\n").file("a_1.ans", "");
    // A program that was run by hand wrote this, so it proves nothing.
    folder.file("input.txt", "1 1\n").file("output.txt", "2\n");
    let ran = folder.run("a.py").exits(2).says("2 shown but not compared");
    assert_eq!(ran.field("output"), "42");

    folder.case("a_2", "1 2", "3");
    let ran = folder.json("a.py").exits(0).scores(100.0, 100.0);
    ran.gives("a_1:SKIP a_2:AC input:SKIP");

    folder
        .file("a_1.in", "x")
        .json("a.py --case a_1")
        .gives("a_1:RE");
}

#[test]
fn a_problems_own_folder_keeps_its_rules() {
    let Some(folder) = with_source() else { return };
    folder.case("big/1", "1 2", "3.0000001");
    folder.file("problem.toml", "tolerance = 1e-6");
    folder.json("a.py").gives("big/1:AC");
}

#[test]
fn mistakes_are_named_with_their_remedies() {
    let Some(folder) = with_source() else { return };
    folder.file("b.py", "").sum_cases("sum");
    for (arguments, words) in [
        ("a.py", "no cases lie beside a.py; add a_1.in"),
        ("missing.cpp", "missing.cpp"),
        ("sum a.py b.py", "both sources"),
        ("sum a.py --source b.py", "name one program"),
    ] {
        folder.run(arguments).exits(2).says(words);
    }
    folder.run("sum a.py").exits(0);
    let ran = folder.run("b.py sum").exits(1);
    assert_eq!(ran.field("rerun"), "judge sum b.py --case 1");
}

#[test]
fn a_watch_follows_the_source_and_waits_for_its_cases() {
    let Some(folder) = with_source() else { return };
    let _watch = folder.start("a.py --watch");
    folder.await_log("no cases lie beside", 1);
    folder.await_log("watching for changes", 1);

    let stored = cph("a.py", &[("1 2", "3")]);
    folder.file(".cph/.a.py_0f.prob", stored.to_string());
    folder.await_log("1 of 1 case accepted", 1);
    folder.case("test/1", "1 1", "2");
    folder.await_log("2 of 2 cases accepted", 1);
    folder.file("a.py", "print(3)");
    folder.await_log("1 of 2 cases accepted", 1);
}

#[test]
fn stress_saves_its_counterexample_beside_the_source() {
    let Some(folder) = with_source() else { return };
    folder
        .file("gen.py", "print(1, 2)")
        .file("wrong.py", "print(0)")
        .run("stress wrong.py --generator gen.py --reference a.py --budget 0 --save")
        .exits(1)
        .says("judge stress wrong.py --seed");
    folder.json("wrong.py").gives("wrong_stress-1:WA");
    folder.run("a.py").exits(2);
}
