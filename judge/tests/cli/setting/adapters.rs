//! Checkers, interactors and comparisons, in another judge's protocol.

use super::*;

/// Each case's input is what the program prints.
fn echoed(keys: &str, cases: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for ((printed, answer), number) in cases.iter().zip(1..) {
        folder.case(&format!("t/{number}"), printed, answer);
    }
    let echo =
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";
    folder.file("t/problem.toml", keys).file("echo.c", echo);
    folder
}

fn export_and_echo(folder: &Folder, target: &str) -> Ran {
    let export = format!("export t --to {target} --out {target}.zip");
    folder.run(&export).exits(0);
    folder.json(&format!("{target}.zip --source echo.c"))
}

fn verdicts(ran: &Ran) -> String {
    let verdict = |case: &serde_json::Value| case["verdict"].as_str().unwrap().to_owned();
    Vec::from_iter(ran.cases().iter().map(verdict)).join(" ")
}

#[test]
fn an_exported_comparison_forgives_what_ours_does_and_no_more() {
    if !can_sandbox(&["gcc", "g++"]) {
        return;
    }
    let printed = [
        "a 1.0\nb 2\n",
        "a 1.0 \nb 2\n\n",
        "a  1.0\nb 2",
        "a 1.0 b 2\n",
        "b 2\na 1.0\n",
        "A 1.0\nb 2\n",
        "a 1.001\nb 2\n",
        "a 0x1\nb 2\n",
        "a 1.0\nb 2\n3\n",
    ];
    let cases = printed.map(|text| (text, printed[0]));
    for (keys, target, expected) in [
        ("", "kattis", "AC AC WA WA WA WA WA WA WA"),
        (
            "compare = 'tokens'\ntolerance = 0.01",
            "luogu",
            "AC AC AC AC WA WA AC WA WA",
        ),
        (
            "compare = 'unordered-lines'\nignore_case = true",
            "hydro",
            "AC AC WA WA AC AC WA WA WA",
        ),
        ("checker = 'lcmp'", "kattis", "AC AC AC WA WA WA WA WA WA"),
    ] {
        let folder = echoed(keys, &cases);
        assert_eq!(verdicts(&folder.json("t echo.c")), expected, "{keys}");
        assert_eq!(
            verdicts(&export_and_echo(&folder, target)),
            expected,
            "{keys}"
        );
    }
}

/// It does as the output tells it.
const OBEYING: &str = "import sys
assert sys.argv[4:] == [\"it's\"]
words = open(sys.argv[2]).read().split()
if words[:1] == ['crash']:
    raise ValueError
print(*words[1:], file=sys.stderr)
sys.exit(int(words[0]) if words else 1)
";

#[test]
fn a_testlib_checker_keeps_its_verdicts_and_points_in_kattis() {
    if !can_sandbox(&["gcc", "python3", "sh", "awk"]) {
        return;
    }
    let checker = "checker = { program = 'check.py', args = [\"it's\"] }\n";
    let printed = [
        "0 ok",
        "1",
        "2",
        "0 wrong answer",
        "7 points 0.5 half",
        "25 partially correct (25)",
        "3",
        "crash",
    ];
    let cases = printed.map(|text| (text, "0"));
    let folder = echoed(checker, &cases);
    folder.file("t/check.py", OBEYING);
    let passed_or_failed = export_and_echo(&folder, "kattis");
    assert_eq!(verdicts(&passed_or_failed), "AC WA WA WA WA WA JE JE");

    let subtask = "[[subtask]]\ncases = ['*']\nscore = 120\naggregate = 'sum'";
    let folder = echoed(&format!("{checker}{subtask}"), &cases[..6]);
    folder.file("t/check.py", OBEYING);
    folder.file("t/check.py", format!("{OBEYING}# It may say 'points P'."));
    export_and_echo(&folder, "kattis-2025").scores(35.0, 120.0);
    let ran = folder.run("export t --to kattis --out a.zip");
    ran.exits(2).says("partial scores; use `--to kattis-2025`");
}

#[test]
fn hydro_is_told_in_words_what_a_checker_tells_by_its_exit_code() {
    if !cfg!(target_os = "linux") || !can_sandbox(&["gcc", "python3"]) {
        return;
    }
    let in_c = "#include <stdio.h>\nint main(int c, char **v) { int n = 1; fscanf(fopen(v[2], \"r\"), \"%d\", &n);\
                fputs(\"ok\", stderr); return n; }";
    let in_python = "import sys\nprint('ok', end='', file=sys.stderr)\nsys.exit(int(open(sys.argv[2]).read() or 1))";
    for (name, source) in [("check.c", in_c), ("check.py", in_python)] {
        let folder = echoed(
            &format!("checker = '{name}'"),
            &[("0", "0"), ("1", "0"), ("2", "0")],
        );
        folder.file(&format!("t/{name}"), source);
        assert_eq!(verdicts(&folder.json("t echo.c")), "AC WA WA", "{name}");
        assert_eq!(
            verdicts(&export_and_echo(&folder, "hydro")),
            "AC WA WA",
            "{name}"
        );
    }
}

#[test]
fn an_export_counts_last_lines_as_its_source_format_does() {
    if !can_sandbox(&["gcc", "g++"]) {
        return;
    }
    let folder = echoed("", &[]);
    let case = |printed: &str| format!("  - {{ in: {printed:?}, out: \"1\\n\" }}\n");
    let cases = ["1", "1.0 \n", "1\n\n"].map(case).concat();
    let head = "type: Batch\ntimelimit: 2s\nmatch:\n  Float: { relative_error: 0.1, absolute_error: 0.1 }\ncases:\n";
    folder.file("a.yml", format!("{head}{cases}"));
    folder.run("export a.yml --to luogu --out a.zip").exits(0);
    for problem in ["a.yml", "a.zip"] {
        assert_eq!(
            verdicts(&folder.json(&format!("{problem} --source echo.c"))),
            "AC AC WA"
        );
    }
}

#[test]
fn checkers_of_other_protocols_are_adapted_with_their_headers() {
    if !can_sandbox(&["gcc", "g++", "sh"]) {
        return;
    }
    let header = "#include <cstdio>\nint number(FILE *file) { int n = -1; fscanf(file, \"%d\", &n); return n; }\n";
    let answer = "number(fopen(v[2], \"r\"))";
    for (protocol, verdict) in [
        ("hustoj", format!("number(fopen(v[3], \"r\")) < {answer}")),
        ("kattis", format!("number(stdin) < {answer} ? 43 : 42")),
    ] {
        let keys = format!("checker = {{ program = 'check.cpp', protocol = '{protocol}' }}");
        let folder = echoed(&keys, &[("6", "5"), ("4", "5")]);
        let main =
            format!("#include \"lib/number.h\"\nint main(int, char **v) {{ return {verdict}; }}");
        folder
            .file("t/lib/number.h", header)
            .file("t/check.cpp", main);
        // Luogu's adapter needs the C library that Luogu has.
        let has_glibc = cfg!(all(target_os = "linux", target_env = "gnu"));
        for target in ["kattis", "hydro", "luogu"]
            .iter()
            .take(2 + usize::from(has_glibc))
        {
            assert_eq!(
                verdicts(&export_and_echo(&folder, target)),
                "AC WA",
                "{target}"
            );
        }
    }
}

#[test]
fn a_testlib_interactor_talks_through_its_adapter() {
    if !can_sandbox(&["python3", "sh"]) {
        return;
    }
    let interactor = "import sys
print(open(sys.argv[1]).read(), flush=True)
is_right = input() == '3'
print('ok' if is_right else 'wrong answer', file=sys.stderr)
sys.exit(not is_right)
";
    let folder = Folder::new();
    folder
        .file("t/problem.toml", "interactor = 'talk.py'")
        .file("t/talk.py", interactor)
        .file("t/1.in", "1 2")
        .file("t/2.in", "2 2")
        .file("t/submissions/wrong_answer/add.py", SUM_PY);
    for target in ["kattis", "hydro"] {
        let export = format!("export t --to {target} --out {target}.zip");
        folder.run(&export).exits(0).says("1 submission judged");
        let judge = format!("{target}.zip --source t/submissions/wrong_answer/add.py");
        assert_eq!(verdicts(&folder.json(&judge)), "AC WA");
    }
}
