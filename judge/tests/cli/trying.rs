//! `judge try`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::*;

fn with_sum_solved() -> Option<Folder> {
    let folder = Folder::new();
    folder
        .file("judge.toml", "")
        .sum_cases("cases/sum")
        .file("solutions/sum/main.py", SUM_PY);
    can_sandbox(&["python3"]).then_some(folder)
}

/// With no terminal in reach.
fn piped(folder: &Folder, input: &str, arguments: &str) -> Ran {
    let script = format!("printf %s \"$1\" | \"$0\" try {arguments}");
    Ran::of(
        folder
            .command("setsid")
            .args(["-w", "sh", "-c", &script, JUDGE, input]),
    )
}

/// On a terminal. Each pair is what to wait for on the screen, and what to type then.
fn typed(folder: &Folder, arguments: &str, turns: &[(&str, &str)]) -> Option<String> {
    if !has(&["script"]) {
        return None;
    }
    let log = std::fs::File::create(folder.outer("log")).unwrap();
    let mut command = folder.command("script");
    command.args(["-qfec", &format!("'{JUDGE}' try {arguments}"), "/dev/null"]);
    let mut terminal = Running(command.stdin(Stdio::piped()).stdout(log).spawn().unwrap());
    let mut keys = terminal.0.stdin.take().unwrap();
    for (awaited, line) in turns {
        folder.await_log(awaited, 1);
        keys.write_all(line.as_bytes()).unwrap();
    }
    terminal.exit_code();
    Some(folder.log().replace('\r', ""))
}

#[test]
fn stdout_is_the_programs_and_the_rest_goes_to_stderr() {
    let Some(folder) = with_sum_solved() else {
        return;
    };
    let source = "import sys\nprint('note', file=sys.stderr)\nprint(input() + '\\x1b', end='')";
    folder.file("a.py", source);
    let ran = piped(&folder, "和", "a.py").exits(0).omits("AC");
    assert_eq!(ran.stdout, "和\x1b");
    assert!(ran.stderr.starts_with("note\n") && ran.stderr.ends_with(" MiB\n"));

    let report = piped(&folder, "7", "a.py --format json").exits(0).report();
    assert_eq!(report["stdout"], "7\x1b");
    assert_eq!(report["stderr"], "note\n");
    assert_eq!(report["verdict"], "SKIP");
    assert_eq!(piped(&folder, "7", "-- cat").exits(0).stdout, "7");
}

#[test]
fn a_failure_is_shown_after_what_was_printed() {
    let Some(folder) = with_sum_solved() else {
        return;
    };
    piped(&folder, "x", "sum")
        .exits(1)
        .says("File \"solutions/sum/main.py\", line 1")
        .says("RE solutions/sum/main.py: exit code 1");

    folder.file("cases/sum/problem.toml", "time_limit = 0.2");
    folder.file(
        "slow.py",
        "print(1, flush=True)\nfor _ in range(10**9): pass",
    );
    let ran = piped(&folder, "", "sum slow.py").exits(1).says("TLE");
    assert_eq!(ran.stdout, "1\n");

    let ran = piped(folder.file("bad.py", "("), "", "bad.py")
        .exits(1)
        .says("CE");
    assert_eq!(ran.stdout, "");
    piped(&folder, "", "sum --input nowhere")
        .exits(2)
        .says("nowhere");
    Folder::new().run("try").exits(2).says("judge try main.cpp");
}

#[test]
fn an_expected_output_is_compared_and_saved_but_never_replaces_one() {
    let Some(folder) = with_sum_solved() else {
        return;
    };
    folder.file("ten", "10\n").file("in", "5 5\n");
    piped(&folder, "", "sum --input in --expect ten")
        .exits(0)
        .says("AC");

    let ran = piped(&folder, "5 6\n", "sum --expect ten --save").exits(1);
    ran.says("expected 10, got 11")
        .says("saved as the case cases/sum/try-1.in");
    piped(&folder, "5 6\n", "sum --expect ten --save").says("it is the case try-1");
    piped(&folder, "1 2\n", "sum --expect ten --save")
        .exits(2)
        .says("1.out: is another");
    piped(&folder, "9 9\n", "sum --save")
        .exits(2)
        .says("--expect FILE");
    folder.json("sum").gives("1:AC 2:AC 3:AC try-1:WA");

    folder.file("cases/sum/4.in", "5 5\n");
    piped(
        &folder,
        "",
        "sum --input cases/sum/4.in --expect ten --save",
    )
    .exits(0);
    assert_eq!(folder.read("cases/sum/4.out"), "10\n");
}

#[test]
fn a_typed_input_is_saved_only_if_its_output_is_confirmed() {
    let Some(folder) = with_sum_solved() else {
        return;
    };
    let turns = |reply| [("Ctrl-D", "20 22\n"), ("[y/N]", reply)];
    let Some(screen) = typed(&folder, "sum --save", &turns("\n")) else {
        return;
    };
    assert!(
        screen.contains("42\n") && screen.contains("not saved as a case"),
        "{screen}"
    );
    assert!(!folder.path("cases/sum/try-1.in").exists());

    typed(&folder, "sum --save", &turns("y\n"));
    let saved = ["in", "out"].map(|part| folder.read(&format!("cases/sum/try-1.{part}")));
    assert_eq!(saved, ["20 22\n", "42\n"]);
}

#[test]
fn the_user_plays_the_interactor_and_may_take_their_time() {
    let Some(folder) = with_sum_solved() else {
        return;
    };
    let asks = "print('? 5\\x1b[2J', flush=True)\nprint('!', input())";
    folder
        .file("solutions/sum/main.py", asks)
        .script("cases/sum/ask", "read query; cat \"$1\"; read answer")
        .file(
            "cases/sum/problem.toml",
            "interactor = \"ask\"\ntime_limit = 0.2",
        );
    let Some(screen) = typed(&folder, "sum", &[("? 5\\x1b[2J", "less\n")]) else {
        return;
    };
    assert!(screen.contains("! less"), "{screen}");

    let mut command = folder.judge("try sum");
    let mut judge = Running(
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(judge.0.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("? 5"));
    // Longer than the wall limit.
    std::thread::sleep(std::time::Duration::from_secs(2));
    judge.0.stdin.take().unwrap().write_all(b"more\n").unwrap();
    assert_eq!(lines.next().unwrap().unwrap(), "! more");
    assert_eq!(judge.exit_code(), Some(0));

    folder
        .run("try sum --input cases/sum/1.in")
        .exits(0)
        .says("solution > ! 1 2");
    folder.run("try sum -- sleep 20").exits(1).says("TLE");
    folder
        .run("try sum --save")
        .exits(2)
        .says("interactor's input");
}

#[test]
fn a_problem_with_named_files_gets_and_shows_them() {
    let Some(folder) = with_sum_solved() else {
        return;
    };
    folder.file(
        "cases/sum/problem.toml",
        "input_file = \"a.in\"\noutput_file = \"a.out\"",
    );
    assert_eq!(
        piped(&folder, "7\n", "sum -- cp a.in a.out")
            .exits(0)
            .stdout,
        "7\n"
    );
}

#[test]
fn a_commands_name_means_the_command_whatever_folders_there_are() {
    let folder = Folder::new();
    folder.case("try/1", "7", "7").case("cases/try/1", "7", "8");
    let tried = folder.run("try --input try/1.in -- cat").exits(0);
    assert_eq!(tried.stdout, "7");
    folder
        .run("run try -- cat")
        .exits(1)
        .says("rerun judge run try");
}
