//! What the command offers to an editor's extension.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

fn event(ran: &Ran, kind: &str) -> Value {
    let mut events = ran
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    events
        .find(|it| it["event"] == kind)
        .unwrap_or_else(|| panic!("no `{kind}` in {}", ran.text()))
}

fn content(path: &Value) -> String {
    std::fs::read_to_string(path.as_str().unwrap()).unwrap()
}

#[test]
fn cases_are_listed_without_building() {
    let folder = Folder::new();
    let of_cph = json!({"tests": [{"input": "4 5\n", "output": "9\n"}]});
    folder
        .file("A.cpp", "this does not compile")
        .file(".cph/.A.cpp_01ab.prob", of_cph.to_string())
        .case("A_my-1", "7\n".repeat(1000), "7\n");
    folder.run("A.cpp --list").exits(0).says("A cph/1");

    let listed = event(
        &folder.run("A.cpp --list --format events").exits(0),
        "listed",
    );
    let (own, copied) = (&listed["cases"][0], &listed["cases"][1]);
    assert_eq!(own["input"]["text"], "7\n".repeat(200));
    assert!(own["editable"] == true && own["input"]["clipped"] == true);
    assert_eq!(content(&own["input"]["path"]).len(), 2000);
    assert!(copied["editable"] == false && copied["expected"]["text"] == "9\n");
    assert_eq!(content(&copied["input"]["path"]), "4 5\n");

    std::fs::write(listed["new_case"]["input"].as_str().unwrap(), "1\n").unwrap();
    folder.run("A.cpp --list").says("A A_my-2");
}

#[test]
fn verbose_events_hold_what_an_accepted_case_printed() {
    let folder = Folder::new();
    folder
        .case("p/1", "", "7\n".repeat(1000))
        .script("sevens", "echo note >&2; seq 1000 | sed 's/.*/7/'");
    let ran = folder.run("p --format events -v -- ./sevens").exits(0);
    let printed = &event(&ran, "case")["details"]["printed"];
    assert_eq!(printed["stderr"]["text"], "note\n");
    assert_eq!(printed["stdout"]["text"], "7\n".repeat(200));
    assert_eq!(content(&printed["stdout"]["path"]), "7\n".repeat(1000));
    folder.run("p --format events -- ./sevens").omits("printed");
}

#[test]
fn closing_the_pipe_of_events_stops_a_silent_judge() {
    let folder = Folder::with_sum();
    let mut command = folder.judge("sum --format events --time-limit 50 -- sleep 40");
    let mut judge = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("judging")));
    drop(lines);
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    folder.assert_nothing_left();
}

#[test]
fn an_error_names_the_folder_to_trust() {
    let folder = Folder::with_sum();
    folder.file("judge.toml", "[language.cpp]\nflags = ['-I.']");
    let ran = Ran::of(
        folder
            .judge("sum --list --format events")
            .env_remove("JUDGE_TRUST"),
    )
    .exits(2);
    let named = event(&ran, "error")["needs_trust"]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(
        std::path::Path::new(&named).join("judge.toml").is_file(),
        "{named}"
    );
}

#[test]
fn a_build_for_a_debugger_stops_at_a_line_of_the_users_file() {
    if !can_sandbox(&["g++", "gdb"]) {
        return;
    }
    let source = "#include <cstdio>\nint main() {\n    int n; scanf(\"%d\", &n);\n    int unused = n + 1;\n    return 0;\n}\n";
    let folder = Folder::new();
    folder
        .file("我的 题/a.cpp", source)
        .file("input.txt", "41\n");
    let ran = folder
        .run("try '我的 题/a.cpp' --for-debugger --format events")
        .exits(0);
    let built = event(&ran, "built");
    let stop = format!(
        "break -source '{}' -line 5",
        folder.path("我的 题/a.cpp").display()
    );
    let program = built["command"][0].as_str().unwrap();
    folder
        .tool(
            "gdb",
            &[
                "-batch",
                "-nx",
                "-ex",
                &stop,
                "-ex",
                "run < input.txt",
                "-ex",
                "print unused",
                program,
            ],
        )
        .says("$1 = 42");
}
