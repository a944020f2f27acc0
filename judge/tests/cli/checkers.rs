//! Checkers in each protocol.

use crate::support::*;

/// The solution prints `got` where `want` is expected.
fn judged_by(protocol: &str, checker: &str) -> Ran {
    let folder = Folder::new();
    folder.case("t/1", "in", "want").script("t/check", checker);
    folder.file(
        "t/problem.toml",
        format!("checker = {{ program = \"check\", protocol = \"{protocol}\", time_limit = 1 }}"),
    );
    folder.json("t --no-sandbox -- printf got")
}

#[test]
fn each_protocol_gets_its_files_in_its_own_order() {
    let testlib = r#"[ "$(cat "$1" "$2" "$3")" = ingotwant ]"#;
    judged_by("testlib", testlib).gives("1:AC");

    let hustoj = r#"[ "$(cat "$1" "$2" "$3")" = inwantgot ]"#;
    judged_by("hustoj", hustoj).gives("1:AC");

    let kattis = r#"[ "$(cat "$1" "$2" -)" = inwantgot ] && : > "${3}judgemessage.txt" && exit 42"#;
    judged_by("kattis", kattis).gives("1:AC");
}

#[test]
fn a_rejection_carries_the_checkers_message() {
    let rejects = |protocol, checker, message: &str| {
        let ran = judged_by(protocol, checker).exits(1).gives("1:WA");
        assert_eq!(ran.cases()[0]["message"], message);
    };
    rejects(
        "testlib",
        "echo 'wrong answer too small' >&2; exit 1",
        "too small",
    );
    rejects(
        "testlib",
        "echo 'wrong output format no number' >&2; exit 2",
        "wrong output format no number",
    );
    rejects(
        "testlib",
        "echo 'wrong answer in words only' >&2",
        "in words only",
    );
    rejects(
        "kattis",
        r#"echo too small > "$3/judgemessage.txt"; exit 43"#,
        "too small",
    );
    rejects("hustoj", "echo on stdout; exit 1", "on stdout");
    rejects("hustoj", "exit 1", "the checker rejected it");
}

#[test]
fn a_broken_checker_never_blames_the_solution() {
    let breaks = |protocol, checker, words| {
        judged_by(protocol, checker)
            .exits(3)
            .gives("1:JE")
            .says(words);
    };
    breaks("testlib", "kill -SEGV $$", "SIGSEGV");
    breaks("testlib", "sleep 10", "idle");
    breaks("testlib", "exit 99", "exit code 99");
    breaks(
        "testlib",
        "echo 'FAIL bad answer' >&2; exit 3",
        "bad answer",
    );
    breaks(
        "testlib",
        "echo 'Traceback (most recent call last):' >&2; exit 1",
        "crashed",
    );
    breaks(
        "testlib",
        "echo 'points 50' >&2; exit 7",
        "more than the full score",
    );
    breaks("kattis", "exit 0", "42 accepts");
    breaks("kattis", r#"echo 1 > "$3/score.txt"; exit 43"#, "rejected");
    breaks("hustoj", "kill -ABRT $$", "SIGABRT");
}

#[test]
fn partial_scores_count() {
    judged_by("testlib", "echo 'points 0.25 close' >&2; exit 7")
        .exits(1)
        .gives("1:WA")
        .scores(25.0, 100.0);
    judged_by("testlib", "echo 'points 1' >&2; exit 7")
        .gives("1:AC")
        .scores(100.0, 100.0);
    judged_by("testlib", "echo 'partially correct (0) no' >&2; exit 0")
        .gives("1:WA")
        .scores(0.0, 100.0);
    judged_by("testlib", "echo 'partially correct (40)' >&2; exit 40")
        .gives("1:WA")
        .scores(40.0, 100.0);
    judged_by("kattis", r#"echo 0.5 > "$3/score_multiplier.txt"; exit 42"#)
        .gives("1:AC")
        .scores(50.0, 100.0);
}

#[test]
fn a_checker_gets_a_clean_or_an_empty_answer() {
    let folder = Folder::new();
    folder
        .case("t/1", "a\n", utf16("a\r\n"))
        .file("t/2.in", "")
        .script("t/check", r#"cmp -s "$2" "$3""#);
    folder.file("t/problem.toml", "checker = \"check\"");

    folder.json("t --no-sandbox -- cat").gives("1:AC 2:AC");
}

#[test]
fn stock_names_need_no_program() {
    let rows = [
        ("wcmp", "1 2", "1\n2", "1 3"),
        ("lcmp", "1 2\n3", "1  2\n3\n", "1\n2 3"),
        ("fcmp", "1 2\n", "1 2\r\n\n", "1 2 \n"),
        ("fcmp", "1\n\n", "1\n", "1\n2\n"),
        ("wcmp", "1 2", "1\t2", "1\x0c2"),
        ("ncmp", "7", " 7 ", "07"),
        ("uncmp", "1 2 2", "2 1\n2", "1 1 2"),
        ("yesno", "YES", "yes", "no"),
        ("std::rcmp4.cpp", "1.5", "1.5001", "1.5002"),
    ];
    for (name, expected, right, wrong) in rows {
        let folder = Folder::new();
        folder
            .case("t/1", right, expected)
            .case("t/2", wrong, expected)
            .file("t/problem.toml", format!("checker = \"{name}\""));
        folder.json("t -- cat").gives("1:AC 2:WA");
    }
}

#[test]
fn a_source_checker_finds_its_header_or_says_where_to_put_it() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .case("t/1", "", "")
        .file("t/problem.toml", "checker = \"check.cpp\"")
        .file(
            "t/check.cpp",
            "#include \"testlib.h\"\nint main() { return CODE; }",
        );
    folder
        .run("t -- cat")
        .exits(3)
        .says("testlib.h is missing: put it beside check.cpp");

    folder
        .file("judge.toml", "include = [\"headers\"]")
        .file("headers/testlib.h", "#define CODE 0");
    folder.run("t -- cat").exits(0);

    // The header beside the checker comes first.
    folder.file("t/testlib.h", "#define CODE 1");
    folder.run("t -- cat").exits(1);
}
