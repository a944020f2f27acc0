//! No report or answer costs the user a file.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::grading::{GRADE, class};
use crate::support::*;
use crate::verify::{ADD, SHELL};

impl Folder {
    fn hard_link(&self, name: &str, target: &str) -> &Self {
        fs::hard_link(self.path(target), self.path(name)).unwrap();
        self
    }

    /// The command is refused, and the file that it would have replaced is as it was.
    #[track_caller]
    fn spares(&self, file: &str, command: &str) {
        let before = fs::read(self.path(file)).unwrap();
        self.run(command).exits(2).says("another name");
        assert_eq!(fs::read(self.path(file)).unwrap(), before);
    }
}

#[test]
fn a_class_report_replaces_nothing_that_grading_reads() {
    let folder = class();
    folder
        .file("cases/sum/problem.toml", "checker = \"../../check\"")
        .script("check", "exit 0")
        .file("cases/sum/table.csv", "what the checker reads")
        .file("class/s1/misnamed.sh", ADD);
    for file in [
        "class/s1/SUM.SH",
        "class/s1/misnamed.sh",
        "cases/sum/1.in",
        "cases/加法/2.out",
        "cases/sum/problem.toml",
        "cases/sum/table.csv",
        "check",
        "judge.toml",
    ] {
        folder.link("soft.csv", file).hard_link("hard.csv", file);
        for path in [file, "soft.csv", "hard.csv", &format!("new/../{file}")] {
            folder.spares(file, &format!("{GRADE} --csv {path}"));
        }
        folder.remove("soft.csv").remove("hard.csv");
    }
}

#[test]
fn a_runs_report_replaces_no_source_header_case_or_file_of_a_command() {
    let folder = Folder::with_sum();
    folder
        .file("a.c", "#include \"a.h\"")
        .file("a.h", SUM_C)
        .file("a.sh", ADD)
        .case("other/only", "", "");
    for (file, command) in [
        ("a.c", "sum --source a.c --html a.c"),
        ("a.h", "sum --source a.c --html a.h"),
        ("sum/1.out", "sum --source a.c --junit sum/1.out"),
        ("sum/2.out", "sum --case 1 --junit sum/2.out -- cat"),
        (
            "other/only.in",
            "sum other --case 1 --junit other/only.in -- cat",
        ),
        ("a.sh", "sum --html a.sh -- sh a.sh"),
        ("a.sh", "sum --html a.sh -- sh -c 'sh ./a.sh|cat'"),
    ] {
        folder.spares(file, command);
    }
}

#[test]
fn verify_and_merge_replace_nothing_that_they_read() {
    let folder = Folder::with_sum();
    let submission = "sum/submissions/accepted/a.sh";
    folder
        .file("judge.toml", SHELL)
        .file(submission, ADD)
        .zip("z.zip", &[("1.in", "a"), ("1.out", "a")])
        .file("run.json", folder.json("sum -- cat").stdout);
    folder.spares(submission, &format!("verify sum --html {submission}"));
    folder.spares("z.zip", "verify z.zip --html z.zip");
    folder.spares("run.json", "merge run.json --junit ./run.json");

    folder.remove("sum/1.out");
    folder.run("verify sum --html sum/1.out").exits(2);
    assert!(!folder.path("sum/1.out").exists());
}

#[test]
fn two_reports_cannot_share_a_file() {
    let folder = Folder::with_sum();
    folder.link("link", "r");
    for other in ["r", "sum/../r", "link"] {
        let ran = folder.run(&format!("sum --junit r --html {other} -- cat"));
        ran.exits(2).says("--junit and --html would both write");
    }
    folder
        .run("sum --junit /dev/stdout --html /dev/stdout -- cat")
        .exits(1)
        .says("<testsuites")
        .says("<!doctype html>");
}

#[test]
fn reports_are_written_again_in_a_problems_or_a_classs_folder() {
    let folder = class();
    folder
        .file("cases/sum/problem.toml", "checker = \"check\"")
        .script("cases/sum/check", "exit 0");
    for place in ["cases/sum", "class", "class/s1"] {
        let reports = format!("--csv {place}/a --html {place}/b --junit {place}/c");
        for _ in 0..2 {
            folder.run(&format!("{GRADE} {reports}")).exits(0);
        }
    }
}

#[cfg(unix)]
fn mode_of(folder: &Folder, name: &str) -> u32 {
    fs::metadata(folder.path(name)).unwrap().mode() & 0o777
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_owner() {
    let folder = class();
    for (name, mode) in [("marks.csv", 0o600), ("cases/sum/1.out", 0o664)] {
        let path = folder.file(name, "").path(name);
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        // Only root can give a file away.
        let _ = std::os::unix::fs::chown(&path, Some(1234), Some(5678));
    }

    let owners = || {
        let found = fs::metadata(folder.path("marks.csv")).unwrap();
        (found.uid(), found.gid())
    };
    let before = owners();
    folder.run(&format!("{GRADE} --csv marks.csv")).exits(0);
    folder.run("answer sum --force -- cat").exits(0);
    assert!(folder.read("marks.csv").contains("rank"));
    assert_eq!(folder.read("cases/sum/1.out"), "1 2\n");
    assert_eq!(owners(), before);
    assert_eq!(mode_of(&folder, "marks.csv"), 0o600);
    assert_eq!(mode_of(&folder, "cases/sum/1.out"), 0o664);
}

#[test]
fn an_answer_is_never_written_through_a_link() {
    for target in ["1.out", "1.in", "2.in", "echo"] {
        for is_hard in [false, true] {
            let folder = Folder::new();
            folder
                .case("t/1", "a", "a")
                .file("t/2.in", "b")
                .script("t/echo", "echo new");
            let name = format!("t/{target}");
            let before = folder.read(&name);
            if is_hard {
                folder.hard_link("t/2.out", &name);
            } else {
                folder.link("t/2.out", target);
            }
            folder.run("answer t --force --case 2 -- t/echo").exits(0);
            assert_eq!(folder.read("t/2.out"), "new\n");
            assert_eq!(folder.read(&name), before);
        }
    }
}

#[test]
fn an_answer_changes_no_case_that_links_to_it() {
    let folder = Folder::new();
    folder
        .case("t/1", "a", "b")
        .file("t/2.in", "b")
        .link("t/2.out", "1.out")
        .link("t/3.in", "2.out")
        .link("t/3.out", "2.out")
        .link("t/twin.in", "1.in")
        .link("t/twin.out", "1.out");
    folder.run("answer t --force --case 1 -- cat").exits(0);
    folder.json("t -- cat").gives("1:AC 2:AC 3:AC twin:AC");
    assert_eq!(folder.read("t/3.in"), "b");
    assert!(folder.path("t/twin.out").is_symlink());
}

#[test]
fn an_answer_that_is_also_something_else_is_left() {
    let folder = Folder::new();
    folder
        .file("t/in/a/1.txt", "a")
        .file("t/in/b/1.txt", "b")
        .file("t/out/a/1.txt", "echo c")
        .link("t/out/b", "a");
    let ran = folder.run("answer t --force --case b/1 -- cat").exits(3);
    ran.says("is also another case's expected output");

    folder.remove("t/out/b");
    let ran = folder.run("answer t --force --case a/1 -- sh t/out/a/1.txt");
    ran.exits(3).says("is also part of a program");
    assert_eq!(folder.read("t/out/a/1.txt"), "echo c");
}

#[test]
fn the_next_run_clears_what_a_killed_judge_unpacked_but_not_a_living_ones() {
    let folder = Folder::with_sum();
    folder
        .zip("z.zip", &[("1.in", "a"), ("1.out", "a")])
        .file("../tmp/judge-notes/mine", "");
    let running = folder.start("z.zip --time-limit 30 -- sh -c 'touch started; sleep 60'");
    eventually("the program runs", || folder.path("started").exists());
    let in_use = folder.entries("../tmp");
    folder.run("z.zip -- cat").exits(0);
    assert_eq!(folder.entries("../tmp"), in_use);

    running.end_with(Signal::KILL);
    eventually("the helper ends", || folder.processes().is_empty());
    assert!(folder.entries("../tmp").len() > 1);
    folder.run("sum -- cat").exits(1);
    assert_eq!(folder.entries("../tmp"), ["judge-notes"]);
}

#[test]
fn the_next_run_clears_the_draft_of_a_killed_judge() {
    let folder = Folder::new();
    folder.file("t/1.in", "").file("t/.judge-notes", "mine");
    let is_draft = |name: &String| name.starts_with(".judge-") && name != ".judge-notes";
    let has_draft = || folder.entries("t").iter().any(is_draft);

    // The kill must land while the answer is being copied, which takes some milliseconds.
    eventually("a judge is killed while it writes", || {
        let _ = fs::remove_file(folder.path("t/1.out"));
        let mut running = folder.start("answer t -- head -c 60000000 /dev/zero");
        while !has_draft() && running.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        drop(running);
        has_draft()
    });
    folder.run("answer t -- echo").exits(0);
    assert_eq!(folder.entries("t"), [".judge-notes", "1.in", "1.out"]);
}
