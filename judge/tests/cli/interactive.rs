//! Dialogues with an interactor.

use crate::support::*;

/// The solution must double the input's number, and has one try.
fn doubling(protocol: &str, cases: usize) -> Folder {
    let (accept, reject) = if protocol == "kattis" {
        (42, 43)
    } else {
        (0, 1)
    };
    let folder = Folder::new();
    for n in 1..=cases {
        folder.file(&format!("t/{n}.in"), format!("{n}\n"));
    }
    let ask = format!(
        r#"read n < "$1"
        echo $n
        read reply && [ "$reply" = $((2 * n)) ] && exit {accept}
        echo wrong answer not double >&2
        exit {reject}"#
    );
    folder.script("t/ask", &ask);
    folder.file(
        "t/problem.toml",
        format!("time_limit = 1\ninteractor = {{ program = \"ask\", protocol = \"{protocol}\" }}"),
    );
    folder
}

#[track_caller]
fn all_get(verdict: &str, folder: &Folder, solution: &str) {
    let cases = folder
        .script("s", solution)
        .json("t -j 8 --no-sandbox -- ./s")
        .cases();
    assert!(
        !cases.is_empty() && cases.iter().all(|case| case["verdict"] == verdict),
        "{solution}: {cases:?}"
    );
}

#[test]
fn both_protocols_accept_and_reject() {
    for protocol in ["testlib", "kattis"] {
        let folder = doubling(protocol, 2);
        all_get("AC", &folder, "read n; echo $((2 * n))");
        all_get("WA", &folder, "read n; echo 0; sleep 10");
        all_get("WA", &folder, "exit 0");
        all_get("RE", &folder, "read n; echo $((2 * n)); exit 5");
    }
}

#[test]
fn a_failure_shows_the_end_of_the_dialogue() {
    let ran = doubling("testlib", 1)
        .script("s", "read n; echo 7")
        .run("t --no-sandbox -- ./s")
        .exits(1);
    ran.says("not double")
        .says("exchange interactor> 1\n solution > 7");
}

#[test]
fn a_rejection_beats_the_crash_that_it_causes() {
    all_get(
        "WA",
        &doubling("kattis", 100),
        "read n; echo 0; read more || kill -ABRT $$",
    );
    let slow_to_leave = "echo 1; read reply; exec >&-; sleep 0.5; exit 43";
    all_get(
        "WA",
        doubling("kattis", 4).script("t/ask", slow_to_leave),
        "read n; echo 0; read more || kill -ABRT $$",
    );
}

#[test]
fn a_crash_beats_the_rejection_that_it_causes() {
    all_get("RE", &doubling("testlib", 100), "read n; kill -SEGV $$");
}

#[test]
fn a_solution_that_never_reads_or_never_speaks_is_to_blame() {
    let folder = doubling("testlib", 1);
    folder
        .script("s", "read n; read more")
        .run("t --no-sandbox -- ./s")
        .exits(1)
        .says("TLE t 1: idle")
        .says("flush");
    folder.script(
        "t/ask",
        "sed 's/.*/a reply that is long enough to fill any pipe and any buffer/'; exit 1",
    );
    folder
        .script("s", "seq 100000; sleep 10")
        .json("t --no-sandbox -- ./s")
        .gives("1:TLE");
}

#[test]
fn a_solution_that_floods_a_slow_interactor_is_to_blame() {
    let slow = "while head -c 4096 > /dev/null; do sleep 0.1; done";
    std::thread::scope(|scope| {
        for flood in ["timeout 20 yes", "head -c 2000000 /dev/zero"] {
            scope.spawn(move || {
                let folder = doubling("kattis", 1);
                folder
                    .script("t/ask", &format!("timeout 30 sh -c '{slow}'; exit 43"))
                    .script("s", flood);
                folder
                    .json("t --no-sandbox --time-limit 200ms -- ./s")
                    .gives("1:TLE");
            });
        }
        // One that reads nothing has hung, however much is said to it.
        scope.spawn(|| {
            all_get(
                "JE",
                doubling("kattis", 1).script("t/ask", "sleep 20"),
                "head -c 2000000 /dev/zero",
            )
        });
    });
}

#[test]
fn an_interactor_may_say_much_and_then_end_the_solutions_input() {
    let folder = doubling("kattis", 1);
    let ask = r#"head -c 20000000 /dev/zero
        exec >&-
        read size
        [ "$size" = 20000000 ] && exit 42
        exit 43"#;
    folder.file(
        "k/problem.yaml",
        "validation: custom interactive\nlimits: { time_limit: 2, validation_output: 1 }",
    );
    folder
        .file("k/data/secret/1.in", "")
        .script("k/output_validators/ask", ask);
    folder.json("k --no-sandbox -- wc -c").gives("secret/1:AC");
    all_get(
        "RE",
        folder.script("t/ask", ask),
        "wc -c > /dev/null; exit 1",
    );
}

#[test]
fn a_broken_interactor_is_a_judge_error() {
    for interactor in ["kill -SEGV $$", "exit 99", "sleep 20"] {
        all_get(
            "JE",
            doubling("testlib", 1).script("t/ask", interactor),
            "read n; echo 2",
        );
    }
}

#[test]
fn a_checker_judges_the_interactors_result_file() {
    if !can_sandbox(&[]) {
        return;
    }
    let folder = Folder::new();
    folder
        .case("t/1", "", "7\n")
        .case("t/2", "", "8\n")
        .script("t/ask", "cat > \"$2\"")
        .script("t/check", "cmp -s \"$2\" \"$3\"");
    folder
        .file(
            "t/problem.toml",
            "interactor = \"ask\"\nchecker = \"check\"",
        )
        .json("t --sandbox -- echo 7")
        .gives("1:AC 2:WA");
}

/// After 5,000 exchanges, the interactor does `then`.
fn after_many_turns(then: &str, last_steps: &str) -> Ran {
    let folder = doubling("kattis", 1);
    let ask = format!("for i in $(seq 5000); do echo $i; read reply || exit 43; done\n{then}");
    let solution = format!("for i in $(seq 5000); do read n; echo $n; done\n{last_steps}");
    folder.script("t/ask", &ask).script("s", &solution);
    folder.run("t --no-sandbox --output-limit 1MiB -- ./s")
}

#[test]
fn a_long_dialogue_follows_the_same_rules() {
    let asks_again = "echo last; read reply && [ $reply = yes ] && exit 42; exit 43";
    for (then, last_steps, words) in [
        (asks_again, "read n; echo yes", "t AC"),
        (
            asks_again,
            "read n; echo no; read more || kill -ABRT $$",
            "interactor> last\n solution > no",
        ),
        (
            asks_again,
            "read n; echo no; read more || kill -ABRT $$",
            "t WA",
        ),
        (asks_again, "read n; kill -SEGV $$", "t RE"),
        (asks_again, "read n; read more", "TLE t 1: idle"),
        ("exit 42", "echo more; sleep 0.1; echo more", "t AC"),
        (
            "cat > /dev/null; exit 42",
            "head -c 2000000 /dev/zero",
            "t OLE",
        ),
        ("exec >&-; read reply; exit 42", "cat; echo done", "t AC"),
        ("exit 99", "", "t JE"),
    ] {
        after_many_turns(then, last_steps).says(words);
    }
}

#[test]
fn a_long_dialogue_that_fails_once_is_not_accepted_on_a_later_run() {
    let asks_again = "echo last; read reply; [ $reply = yes ] && exit 42; exit 43";
    let fails_once = "read n; [ -e failed ] && echo yes || { touch failed; echo no; }";
    let ran = after_many_turns(asks_again, fails_once);
    ran.exits(1).says("t WA").omits("> yes");
}
