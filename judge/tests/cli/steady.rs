//! A program learns nothing of its case but the input, runs once, and gets the same score every time.

use crate::support::*;

#[cfg(target_os = "linux")]
#[test]
fn stdin_is_a_file_that_can_be_mapped_and_has_no_path() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let source = "import mmap, os, sys\n\
        print(mmap.mmap(0, 0, prot=mmap.PROT_READ)[:].decode(), open('/dev/stdin').read(), os.lseek(0, 0, 2))\n\
        print('secret' in repr([os.readlink('/proc/self/fd/0'), sys.argv, os.environ, os.getcwd(), __file__]))";
    let folder = Folder::new();
    folder
        .case("secret/1", "abc", "abc abc 3 False")
        .file("s/a.py", source);
    folder
        .run("secret --source s/a.py --compare tokens")
        .exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_programs_own_path_does_not_lead_into_the_workspace() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file("Cargo.toml", "[workspace]")
        .case("cases/p/1", "", "False");
    folder.file(
        "class/s/p.py",
        format!("print(__file__.startswith({:?}))", folder.path("")),
    );
    let mut judge = folder.judge("grade class");
    judge
        .env_remove("JUDGE_CACHE")
        .env("XDG_CACHE_HOME", folder.outer("caches"));
    Ran::of(&mut judge).says("s 100 AC");
}

#[cfg(target_os = "linux")]
#[test]
fn addresses_are_the_same_on_every_run() {
    if !can_sandbox(&["gcc", "setarch"]) {
        return;
    }
    let folder = Folder::new();
    if Ran::of(folder.command("setarch").args(["-R", "true"])).code != Some(0) {
        return say_skipped("this system does not let a process choose its layout");
    }
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int x; printf(\"%p %p\", &x, malloc(1)); }";
    folder.case("t/1", "", "").file("a.c", source);
    let printed = || folder.run("try t --source a.c").exits(0).stdout;
    assert!(printed().starts_with("0x"));
    assert_eq!([printed(), printed()], [printed(), printed()]);
}

#[test]
fn a_sheet_says_when_a_score_rests_on_undefined_behaviour() {
    if !HAS_SANDBOX || !can_sandbox(&["gcc"]) {
        return;
    }
    let source =
        "#include <stdio.h>\nint main(void) { int a; scanf(\"%d\", &a);\nprintf(\"%d\", a * a); }";
    let folder = Folder::new();
    folder
        .case("p/1", "100000", "10000000000")
        .file("class/s/p.c", source);
    for pages in ["--html class.html", "--feedback pages"] {
        folder
            .run(&format!("grade class p --csv marks.csv {pages}"))
            .exits(0);
        assert!(
            folder
                .read("marks.csv")
                .contains("undefined behaviour at class/s/p.c:3"),
            "{pages}"
        );
    }
}

#[test]
fn a_long_interaction_runs_once_and_shows_its_own_end() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let interactor = "#include <stdio.h>\nint main() { for (int i = 1, x; i <= 5000; i++) {\
        printf(\"%d\\n\", i); fflush(stdout); if (scanf(\"%d\", &x) != 1 || x != i) return 1; } }";
    let solution = "#include <stdio.h>\nint main() { FILE *log = fopen(\"starts\", \"a\"); fputc('.', log); fclose(log);\
        for (int x; scanf(\"%d\", &x) == 1; fflush(stdout)) printf(\"%d\\n\", x == 4000 ? -7 : x); }";
    let folder = Folder::new();
    folder
        .file("p/problem.toml", "interactor = 'i.c'")
        .file("p/1.in", "")
        .file("p/i.c", interactor);
    folder
        .compile("s", solution)
        .run("p -- ./s")
        .exits(1)
        .says("-7");
    assert_eq!(folder.read("starts"), ".");
}

#[test]
fn stress_does_not_pass_while_its_checker_breaks_down() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    Folder::new()
        .case("p/1", "1\n", "1\n")
        .file(
            "p/problem.toml",
            "checker = 'c.py'\nreference = 'r.py'\nshape = 'n:1..9'",
        )
        .file("p/r.py", "print(input())")
        .file(
            "p/c.py",
            "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()",
        )
        .file("a.py", "print(1)")
        .run("stress p --source a.py --seed 1 --runs 10")
        .exits(3)
        .says("AssertionError");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_work_that_never_looks_up() {
    let folder = Folder::new();
    // Nobody reads this pipe, so writing the report blocks for good.
    folder.case("t/1", "", "").tool("mkfifo", &["report.xml"]);
    let judge = folder.start("t --junit report.xml -- true");
    folder.await_log("AC", 1);
    assert_eq!(judge.end_with(Signal::INT), Some(130));
    eventually("nothing is left", || folder.entries("../tmp").is_empty());
}
