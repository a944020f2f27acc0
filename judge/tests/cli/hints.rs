//! Hints come only with evidence, and notes tell what an accepted case got away with.

use crate::support::*;
use crate::verify::SHELL;

#[test]
fn only_a_program_that_ignores_its_input_file_is_told_about_it() {
    let folder = Folder::with_sum();
    folder.file("sum/problem.toml", "input_file = \"sum.in\"");
    folder
        .run("sum -- sh -c 'cat sum.in'")
        .exits(1)
        .omits("stdin is empty");

    let accessed = || {
        let metadata = folder.path("sum/problem.toml").metadata().unwrap();
        metadata.accessed().unwrap()
    };
    folder.tool("touch", &["-a", "-t", "200101010000", "sum/problem.toml"]);
    let before = accessed();
    let ran = folder.run("sum -- cat").exits(1);
    if accessed() == before {
        return say_skipped("this file system does not record reads");
    }
    ran.says("sum.in, which the program did not read; stdin is empty");
}

#[test]
fn a_solution_that_computes_too_long_is_not_told_to_flush() {
    if !has(&["timeout"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file("t/1.in", "")
        .file("t/problem.toml", "interactor = \"ask\"")
        .script("t/ask", "read reply; exit 1");

    folder
        .run("t --time-limit 100ms -- timeout 30 sh -c 'while :; do :; done'")
        .exits(1)
        .says("TLE t 1")
        .omits("flush");
}

#[test]
fn forgiven_whitespace_is_noted_and_nothing_else_passes_for_it() {
    let judge = |printed: &str, expected: &str, flags: &str| {
        Folder::new()
            .case("t/1", printed, expected)
            .run(&format!("t -v {flags} -- cat"))
            .exits(0)
    };
    judge("1 \n", "1\n", "").says("only whitespace differs");
    judge("1.0 \n", "1.0\n", "--tolerance 1e-6").says("only whitespace differs");
    judge("1\n", "1\n", "").omits("whitespace");
    judge("1\n", "\u{feff}1\n", "").omits("whitespace");
    judge("1.00\n", "1.0\n", "--tolerance 1e-6").omits("whitespace");
    judge("YES \n", "yes\n", "--ignore-case").omits("whitespace");
    judge("1\n2\n", "2\n1\n", "--compare unordered-lines").omits("whitespace");
}

#[test]
fn an_accepted_programs_stderr_is_noted_as_text() {
    let folder = Folder::new();
    folder
        .case("t/1", "", "")
        .script("s", "printf 'n=\\033[2J\\nmore\\n' >&2");
    folder
        .run("t -v -- ./s")
        .exits(0)
        .says("wrote 12 bytes to stderr: n=")
        .omits("\x1b")
        .omits("more");
    folder.run("t -v -- true").exits(0).omits("stderr");
}

#[test]
fn a_reused_failure_shows_in_the_readers_language() {
    if !HAS_SANDBOX || !can_sandbox(&[]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .case("cases/greet/1", "", "Hello\n")
        .file("class/a/greet.sh", "echo hello");
    let grade = |locale: &str| folder.json(&format!("grade class --locale {locale}"));
    grade("en")
        .says("line 1, token 1: expected Hello, got hello")
        .says("only letter case differs");

    let again = grade("zh")
        .says("第 1 行第 1 项：应为 Hello，实为 hello")
        .says("只有大小写不同");

    assert_eq!(again.report()["reused"], 1);
}
