//! Verdicts for programs that loop, leak, fork or flood.

#![cfg(unix)]

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::*;

#[rustfmt::skip]
const MODES: [(&str, &str); 24] = [
    ("correct", "AC"), ("busy", "TLE"), ("sleep", "TLE"), ("no-read", "AC"), ("write-first", "AC"),
    ("stdout-flood", "OLE"), ("stderr-flood", "AC"), ("memory", "MLE"), ("reserve", "AC"), ("recurse", "AC"),
    ("exit3", "RE"), ("segv", "RE"), ("ignore-term", "TLE"), ("close-stdout", "TLE"), ("stop", "TLE"),
    ("background", "AC"), ("daemon", "AC"), ("unwaited-cpu", "TLE"), ("threads", "TLE"), ("split-memory", "MLE"),
    ("binary", "WA"), ("peek", "WA"), ("overwrite", "WA"), ("connect", "WA"),
];
const NOBODY: u32 = 65534;

/// The input that makes `misbehave.c` act in this mode.
fn input_for(mode: &str, folder: &Folder, listener: &TcpListener) -> String {
    match mode {
        "no-read" | "write-first" => format!("{mode}\n{}\n", "x".repeat(50_000_000)),
        "overwrite" => format!("{mode} {}\n", folder.path("file.canary").display()),
        "connect" => format!("{mode} {}\n", listener.local_addr().unwrap().port()),
        _ => format!("{mode}\n"),
    }
}

fn answer_for(mode: &str) -> String {
    if mode == "write-first" {
        let line = "x".repeat(63) + "\n";
        return line.repeat(8 << 14) + "42\n";
    }
    "42\n".into()
}

/// Judges all modes but the `skipped`, and checks their verdicts and that they reached and left nothing.
fn check_modes(skipped: &[&str], command: impl FnOnce(&Folder, &str) -> Command) -> Ran {
    let folder = Folder::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    folder
        .file("misbehave.c", MISBEHAVE)
        .file("file.canary", "intact");

    let mut expected = Vec::new();
    for (mode, verdict) in MODES {
        if skipped.contains(&mode) {
            continue;
        }
        let name = format!("{}-{mode}", expected.len());
        let input = input_for(mode, &folder, &listener);
        folder.case(&format!("t/{name}"), input, answer_for(mode));
        expected.push(format!("{name}:{verdict}"));
    }

    let arguments = "t --source misbehave.c --time-limit 1s --format json";
    let ran = Ran::of(&mut command(&folder, arguments)).gives(&expected.join(" "));

    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
    assert_eq!(folder.read("file.canary"), "intact");
    folder.assert_nothing_left();
    ran
}

#[test]
fn every_mode_gets_its_verdict() {
    if !can_sandbox(&["gcc", "ps"]) {
        return;
    }
    let ran = check_modes(&[], Folder::judge)
        .says("idle")
        .says("exit code 3")
        .says("SIGSEGV");
    assert!(ran.stdout.len() < 30_000, "{}", ran.stdout);
    assert!(ran.stdout.matches("blocked").count() >= 3, "{}", ran.stdout);
}

#[test]
fn every_mode_gets_its_verdict_for_an_ordinary_user() {
    if !rustix::process::geteuid().is_root() {
        return say_skipped("the other test of the modes has run as an ordinary user");
    }
    if !can_sandbox(&["gcc", "ps"]) {
        return;
    }
    check_modes(&[], |folder, arguments| {
        // The built executable may lie in a folder that only root can enter.
        folder.tool("cp", &[JUDGE, "judge"]);
        folder.tool("chown", &["-R", &NOBODY.to_string(), ".."]);
        let mut command = folder.command(folder.path("judge"));
        command
            .args(arguments.split(' '))
            .env("PATH", "/usr/local/bin:/usr/bin:/bin")
            .uid(NOBODY)
            .gid(NOBODY);
        command
    });
}

#[test]
fn the_portable_runner_holds_a_process_group_to_its_limits() {
    if !has(&["gcc", "ps"]) {
        return;
    }
    let needs_linux = ["daemon", "peek", "overwrite", "connect"];
    check_modes(&needs_linux, |folder, arguments| {
        let mut sandboxed = folder.judge(&format!("{arguments} --sandbox"));
        Ran::of(sandboxed.env("JUDGE_PORTABLE", "1"))
            .exits(2)
            .says("sockets and permissions")
            .says("--no-sandbox");
        if HAS_SANDBOX {
            Ran::of(folder.judge(arguments).env("JUDGE_PORTABLE", "1")).exits(2);
        }
        let mut command = folder.judge(&format!("{arguments} --no-sandbox"));
        command.env("JUDGE_PORTABLE", "1");
        command
    });
}

/// What comes before `main` in [`judge_c`].
const C_PRELUDE: &str = "
    #include <fcntl.h>
    #include <pthread.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/stat.h>
    #include <sys/wait.h>
    #include <time.h>
    #include <unistd.h>

    void touch(size_t mib) {
        volatile char *p = malloc(mib << 20);
        for (size_t i = 0; i < mib << 20; i += 4096) p[i] = 1;
    }
    void burn(int ms) { while (clock() < ms * 1000L) {} }
    int child(void) { if (fork()) return 0; alarm(10); return 1; }";

/// Judges one C program, which ends itself after ten seconds, on an empty case.
fn judge_c(body: &str, flags: &str) -> Ran {
    let source = format!("{C_PRELUDE}\nint main(void) {{ alarm(10); {body} return 0; }}");
    let folder = Folder::new();
    folder.case("t/1", "", "").compile("program", &source);

    let program = folder.path("program");
    let ran = folder.json(&format!("t {flags} -- {}", program.display()));
    folder.assert_nothing_left();
    ran
}

#[test]
fn the_whole_tree_counts_and_shared_pages_count_once() {
    if !can_sandbox(&["gcc", "ps"]) {
        return;
    }
    let shared_pages = "
        touch(100);
        for (int i = 0; i < 3; i++) if (child()) pause();
        usleep(300000);";
    judge_c(shared_pages, "").gives("1:AC");

    let unwaited_work = "
        signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < 4; i++) {
            if (child()) { burn(500); _exit(0); }
            wait(0);
        }";
    judge_c(unwaited_work, "--time-limit 1s").gives("1:TLE");

    let many_sessions = "
        for (int i = 0; i < 100; i++) if (child()) { setsid(); pause(); }
        pause();";
    judge_c(many_sessions, "")
        .gives("1:RE")
        .says("more than 64 processes");

    let large_stack = "
        volatile char local[20 << 20];
        for (int i = 0; i < 20 << 20; i += 4096) local[i] = 1;";
    judge_c(large_stack, "").gives("1:AC");
}

#[test]
fn written_files_are_capped_and_removed() {
    if !can_sandbox(&["gcc", "ps"]) {
        return;
    }
    let write = |files, mib| {
        format!(
            "static char block[1 << 20];
            for (int f = 0; f < {files}; f++) {{
                int fd = creat((char[]){{'a' + f, 0}}, 0600);
                for (int i = 0; i < {mib}; i++) write(fd, block, sizeof block);
            }}"
        )
    };
    judge_c(&write(1, 3), "--sandbox --output-limit 4").gives("1:AC");
    judge_c(&write(1, 8), "--sandbox --output-limit 4").gives("1:OLE");
    judge_c(&write(8, 1), "--sandbox --output-limit 4").gives("1:OLE");

    let hard_to_remove = r#"
        mkdir("locked", 0);
        for (int i = 0; i < 3000; i++) { mkdir("deep", 0700); chdir("deep"); }"#;
    judge_c(hard_to_remove, "--sandbox").gives("1:OLE");
}

#[test]
fn deleted_files_count_while_they_are_open() {
    if !can_sandbox(&["gcc", "ps"]) {
        return;
    }
    let write = |afterwards| {
        format!(
            r#"static char block[1 << 19];
            for (int f = 0; f < 40; f++) {{
                int fd = creat("a", 0600);
                unlink("a");
                write(fd, block, sizeof block);
                {afterwards}
            }}
            sleep(1);"#
        )
    };
    judge_c(&write(""), "--sandbox --output-limit 1").gives("1:OLE");
    judge_c(&write("close(fd);"), "--sandbox --output-limit 1").gives("1:AC");
}

#[test]
fn endless_output_ends_and_leaves_the_judge_small() {
    if !has(&["timeout", "time"]) {
        return;
    }
    let folder = Folder::new();
    folder.case("t/1", "", "y\n");
    for (flood, verdict) in [("yes", "1:OLE"), ("yes >&2", "1:TLE")] {
        let mut time = folder.command("time");
        time.args(["-qf%M", "-o", "peak"])
            .args([JUDGE, "t", "--time-limit=0.3", "--format=json", "--"])
            .args(["timeout", "10", "sh", "-c", flood]);
        Ran::of(&mut time).gives(verdict);

        let peak_kib: u32 = folder.read("peak").trim().parse().unwrap();
        assert!(peak_kib < 40 * 1024, "{peak_kib} KiB");
    }
}

/// Uses as many MiB as its argument says.
const TOUCH: &str = "
    #include <stdlib.h>
    int main(int argc, char **argv) {
        long size = atol(argv[1]) << 20;
        volatile char *p = malloc(size);
        for (long i = 0; i < size; i += 4096) p[i] = 1;
    }";

/// Loaded into the judge, this makes it hold 400 MB. The judge passes LD_PRELOAD on to nothing.
const BALLAST: &str = r#"
    #include <stdio.h>
    #include <string.h>
    char held[400000000];
    __attribute__((constructor)) void fill(void) {
        memset(held, 1, sizeof held);
        fputs("laden\n", stderr);
    }"#;

#[test]
fn reported_memory_is_the_programs_own() {
    if !can_sandbox(&["gcc", "time"]) {
        return;
    }
    let folder = Folder::new();
    folder.compile("touch", TOUCH).file("ballast.c", BALLAST);
    folder.tool(
        "gcc",
        &["-shared", "-fPIC", "-o", "ballast.so", "ballast.c"],
    );
    folder.case("t/1", "", "").case("t/2", "", "");

    for mib in ["0", "100"] {
        let timed = folder.tool("time", &["-f%M", "./touch", mib]);
        let true_kib: f64 = timed.stderr.trim().parse().unwrap();
        // The helper of an unoptimised judge has about 3 MiB itself.
        let tolerance = f64::max(4096.0, true_kib * 0.05);

        let mut judge = folder.judge(&format!("t --sandbox --format json -- ./touch {mib}"));
        judge.env("LD_PRELOAD", folder.path("ballast.so"));
        let ran = Ran::of(&mut judge).exits(0).says("laden");
        for case in ran.gives("1:AC 2:AC").cases() {
            let error = case["memory_kib"].as_f64().unwrap() - true_kib;
            assert!(error.abs() <= tolerance, "{case} against {true_kib}");
        }
    }
}

#[test]
fn a_crash_shows_the_end_of_stderr() {
    let folder = Folder::new();
    folder.case("t/1", "", "").script(
        "crash",
        "seq 1 100000 >&2; echo 'index out of range' >&2; exit 7",
    );
    let ran = folder
        .run("t -- ./crash")
        .exits(1)
        .says("RE t 1: exit code 7")
        .says("index out of range");
    assert!(ran.stdout.lines().count() <= 24, "{}", ran.stdout);
}

#[test]
fn a_doubtful_timeout_is_judged_again_alone() {
    let folder = Folder::new();
    // Case 1 idles past its wall limit on its first run only, as if the machine had been busy.
    folder
        .case("t/1", "slow", "")
        .case("t/2", "quick", "")
        .script(
            "s",
            "[ $(cat) = slow ] && mkdir first 2>/dev/null && sleep 10; true",
        );
    let cases = folder
        .json("t -j 2 --time-limit 200ms -- ./s")
        .gives("1:AC 2:AC")
        .cases();
    assert!(
        cases[0]["wall_ms"].as_f64().unwrap() < 1400.0,
        "the time shown must be that of the run that counted"
    );
    folder
        .remove("first")
        .json("t -j 1 --time-limit 200ms -- ./s")
        .gives("1:TLE 2:AC");
}

#[test]
fn cpu_bound_cases_pass_with_more_workers_than_cores() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    for n in 1..=16 {
        folder.case(&format!("t/{n}"), "", "");
    }
    folder
        .compile(
            "burn",
            "#include <time.h>\nint main(void) { while (clock() < 240000) {} }",
        )
        .run("t -j 16 --time-limit 300ms -- ./burn")
        .exits(0);
}
