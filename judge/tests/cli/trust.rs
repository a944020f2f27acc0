//! Standing in a folder gives its files no rights.

use std::process::Command;
#[cfg(unix)]
use std::{io::Write, process::Stdio};

use crate::support::*;

const SHELL: &str = "[language.shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\n";
const SUM_SH: &str = "read a b; echo $((a + b))";
const ASKS: &str = "judge trust";

/// The judge as a user meets it, in a folder below the working one.
fn judge_in(folder: &Folder, below: &str, arguments: &str) -> Command {
    let mut command = folder.judge(arguments);
    command
        .env_remove("JUDGE_TRUST")
        .current_dir(folder.path(below));
    command
}

fn run(folder: &Folder, arguments: &str) -> Ran {
    Ran::of(&mut judge_in(folder, "", arguments))
}

/// A shell command that leaves a file which no sandboxed program could.
fn mark(folder: &Folder) -> String {
    format!("touch '{}'", folder.outer("ran").display())
}

/// Whether [`mark`] ran since the last call.
fn has_run(folder: &Folder) -> bool {
    std::fs::remove_file(folder.outer("ran")).is_ok()
}

/// A problem whose checker accepts anything, and tries to leave a mark.
fn with_checker(folder: &Folder, problem: &str) {
    folder
        .sum_cases(problem)
        .file(&format!("{problem}/problem.toml"), "checker = 'check'")
        .script(
            &format!("{problem}/check"),
            &format!("{}; exit 0", mark(folder)),
        );
}

#[test]
fn downloaded_settings_run_nothing_whatever_the_command() {
    let folder = Folder::with_sum();
    let tool = format!("[tool.sh]\nversion = ['-c', {:?}]\n", mark(&folder));
    folder
        .file("judge.toml", format!("{SHELL}{tool}"))
        .file("a.sh", SUM_SH)
        .file("class/s1/sum.sh", SUM_SH);
    for arguments in [
        "sum a.sh",
        "doctor",
        "try a.sh",
        "grade class sum",
        "verify sum",
        "bundle a.sh",
        "sum a.sh --watch",
    ] {
        run(&folder, arguments)
            .exits(2)
            .says(ASKS)
            .says("tool.sh.version");
    }
    let below = Ran::of(&mut judge_in(&folder, "class/s1", "../../sum sum.sh"));
    below.exits(2).says(ASKS);
    run(&folder, "doctor --locale zh")
        .exits(2)
        .says(ASKS)
        .says("权限");
    assert!(!has_run(&folder));
}

#[test]
fn trust_lasts_until_the_settings_change_or_it_is_revoked() {
    let folder = Folder::with_sum();
    folder.file("judge.toml", SHELL).file("a.sh", SUM_SH);
    let judged = || run(&folder, "sum a.sh --no-sandbox");
    run(&folder, "trust").exits(0).says("language.shell.run");
    judged().exits(0);

    folder.file("judge.toml", format!("{SHELL}[tool.sh]\nread = ['/etc']\n"));
    judged().exits(2).says("has changed since you trusted");
    folder.run("sum a.sh --no-sandbox").exits(0);
    judged().exits(2);

    Ran::of(&mut judge_in(&folder, "sum", "trust")).exits(0);
    judged().exits(0);
    run(&folder, "trust . --revoke")
        .exits(0)
        .says("no longer trusted");
    judged().exits(2);
    run(&folder, "trust --revoke")
        .exits(0)
        .says("was not trusted");
    run(&folder, "trust a.sh")
        .exits(2)
        .says("a.sh: is not a folder");
    run(&folder, "trust nowhere").exits(2).says("nowhere");
}

#[test]
fn trust_covers_no_other_folder() {
    let folder = Folder::with_sum();
    folder
        .file("judge.toml", SHELL)
        .file("download/judge.toml", SHELL);
    run(&folder, "trust").exits(0);
    let mut within = judge_in(&folder, "download", "../sum -- cat");
    Ran::of(&mut within).exits(2).says(ASKS);
    Ran::of(within.env("JUDGE_TRUST", folder.path(""))).exits(2);
    Ran::of(within.env("JUDGE_TRUST", ".")).exits(2);
    Ran::of(within.env("JUDGE_TRUST", folder.path("download"))).exits(1);
}

#[test]
fn a_standard_and_a_macro_need_no_trust() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let settings = "default_language = 'c'\n[language.c]\nstd = 'c11'\ntime_factor = 2\nflags = ['-DTHREE=3', '-Wall']";
    let source = "#include <stdio.h>\nint main(void) { printf(\"%d\", THREE); }";
    folder
        .case("p/1", "", "3")
        .file("judge.toml", settings)
        .file("a.c", source);
    run(&folder, "p a.c").exits(0);
}

#[test]
fn only_an_absolute_configuration_folder_is_the_users_own() {
    let folder = Folder::with_sum();
    folder
        .file("a.sh", SUM_SH)
        .file("../config/judge/judge.toml", SHELL);
    run(&folder, "sum a.sh --no-sandbox").exits(0);

    folder
        .file("judge/judge.toml", SHELL)
        .file(".config/judge/judge.toml", SHELL);
    for value in ["", "."] {
        let mut command = judge_in(&folder, "", "sum a.sh --no-sandbox");
        Ran::of(command.env("XDG_CONFIG_HOME", value).env("HOME", value)).exits(2);
    }
}

#[test]
fn a_workspaces_checker_leaves_the_sandbox_only_with_trust() {
    if !can_sandbox(&[]) {
        return;
    }
    let folder = Folder::new();
    with_checker(&folder, "cases/sum");
    with_checker(&folder, "download");
    if HAS_SANDBOX {
        run(&folder, "sum -- cat").exits(0);
    } else {
        run(&folder, "sum -- cat").exits(2).says(ASKS);
    }
    assert!(!has_run(&folder));

    run(&folder, "trust").exits(0);
    // A setting that needs no trust does not end it.
    folder.file("judge.toml", "[language.cpp]\nstd = 'c++17'");
    run(&folder, "sum -- cat").exits(0);
    assert!(has_run(&folder));

    run(&folder, "download -- cat");
    assert!(!has_run(&folder));
    run(&folder, "trust download").exits(0);
    run(&folder, "download -- cat").exits(0);
    assert!(has_run(&folder));
}

#[test]
fn init_trusts_only_what_it_made() {
    for is_download in [false, true] {
        let folder = Folder::new();
        if is_download {
            with_checker(&folder, "cases/sum");
        }
        run(&folder, "init --language cpp").exits(0);
        with_checker(&folder, "cases/sum");
        run(&folder, "sum -- cat");
        assert_eq!(has_run(&folder), !is_download);
    }
}

#[test]
fn remembering_a_language_keeps_the_trust() {
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .file("solutions/.gitkeep", "");
    run(&folder, "trust").exits(0);
    run(&folder, "new a --language cpp").exits(0);
    assert!(folder.read("judge.toml").contains("cpp"));
    run(&folder, "new b").exits(0);
}

#[cfg(unix)]
#[test]
fn a_link_leaves_a_problem_only_with_trust() {
    let folder = Folder::new();
    folder
        .file("../private", "secret")
        .file("cases/p/1.out", "")
        .link("cases/p/1.in", folder.outer("private"));
    run(&folder, "p -- cat").exits(2).says(ASKS).omits("secret");
    run(&folder, "trust").exits(0);
    run(&folder, "p -- cat").exits(1).says("secret");
}

#[cfg(unix)]
#[test]
fn files_of_the_current_folder_do_not_choose_the_compiler() {
    if !can_sandbox(&["rustc", "rustup"]) {
        return;
    }
    let folder = Folder::new();
    let toolchain = format!("[toolchain]\npath = {:?}", folder.path("own"));
    folder
        .case("p/1", "", "3")
        .file("a.rs", "fn main() { println!(\"3\"); }")
        .script("own/bin/rustc", &mark(&folder))
        .script("rustc", &mark(&folder))
        .file("own/lib/empty", "")
        .file("rust-toolchain.toml", toolchain);
    let mut command = judge_in(&folder, "", "p a.rs");
    let path = std::env::var("PATH").unwrap();
    command
        .env("PATH", format!(".::{path}"))
        .env_remove("RUSTUP_TOOLCHAIN");
    Ran::of(&mut command).exits(0);
    assert!(!has_run(&folder));

    Ran::of(command.env("JUDGE_TRUST", "1"));
    assert!(has_run(&folder));
}

#[cfg(unix)]
#[test]
fn cargo_runs_without_trust_only_for_the_workspaces_own_crate() {
    if !has(&["cargo"]) {
        return;
    }
    let folder = Folder::new();
    let package =
        |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'");
    let marks = format!(
        "fn main() {{ std::fs::write({:?}, \"\").unwrap(); }}",
        folder.outer("ran")
    );
    folder
        .sum_cases("cases/sum")
        .file("cases/sum/problem.toml", "checker = 'check'")
        .file("Cargo.toml", "[workspace]\nmembers = ['solutions/*']")
        .file("solutions/sum/Cargo.toml", package("sum"))
        .file("solutions/sum/build.rs", marks)
        .file("solutions/sum/src/main.rs", "fn main() {}")
        .file("solutions/sum/src/bin/check.rs", "fn main() {}")
        .file("a.c", SUM_C)
        .file("class/s1/sum.c", SUM_C);
    for arguments in [
        "sum -- cat",
        "sum a.c",
        "sum --source a.c",
        "grade class",
        "verify",
        "new b",
        "export sum --to kattis --out a.zip",
    ] {
        run(&folder, &arguments.replace("sum ", "sum --no-sandbox "))
            .exits(2)
            .says(ASKS)
            .says("Cargo");
    }
    run(&folder, "doctor").exits(0);
    assert!(!has_run(&folder) && !folder.path("target").exists());

    let mut own = judge_in(&folder, "", "sum");
    own.env_remove("JUDGE_CACHE")
        .env("XDG_CACHE_HOME", folder.outer("caches"));
    Ran::of(&mut own).exits(0);
    assert!(has_run(&folder));
    // The download's `target` could hold builds of its own making.
    assert!(folder.outer("caches/judge").is_dir() && !folder.path("target/judge").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_pattern_stops_at_its_folder() {
    if !can_sandbox(&[]) {
        return;
    }
    let folder = Folder::new();
    let here = folder.path("").display().to_string();
    folder
        .case("p/1", "", "granted")
        .file("lib/x", "granted")
        .file("lib-private/x", "private")
        .file(
            "own/a.sh",
            format!("cat {here}lib/x {here}lib-private/x; true"),
        )
        .file(
            "judge.toml",
            format!("{SHELL}[tool.sh]\nread = ['{here}lib/*']"),
        );
    folder.run("p --source own/a.sh").exits(0);
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_what_would_run_and_asks_once() {
    if !has(&["script"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.file("judge.toml", SHELL).file("a.sh", SUM_SH);
    let answering = |answer: Option<&str>| {
        let log = std::fs::File::create(folder.outer("log")).unwrap();
        let mut command = folder.command("script");
        command.args([
            "-qfec",
            &format!("'{JUDGE}' sum a.sh --no-sandbox"),
            "/dev/null",
        ]);
        command.env_remove("JUDGE_TRUST").stdin(Stdio::piped());
        let mut terminal = Running(command.stdout(log).spawn().unwrap());
        let mut keys = terminal.0.stdin.take().unwrap();
        if let Some(answer) = answer {
            folder.await_log("[y/N]", 1);
            assert!(folder.log().contains("language.shell.run"));
            keys.write_all(answer.as_bytes()).unwrap();
        }
        terminal.exit_code()
    };
    assert_eq!(answering(Some("\n")), Some(2));
    assert_eq!(answering(Some("\x03")), Some(130));
    assert_eq!(answering(Some("y\n")), Some(0));
    assert_eq!(answering(None), Some(0));
}
