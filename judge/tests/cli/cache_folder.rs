//! The cache's folder, which may hold the user's own files, and may go at any time.

use crate::grading::{GRADE, class};
use crate::support::*;
use crate::verify::ADD;

const DIGEST: &str = "d41d8cd98f00b204e9800998ecf8427e";

/// Makes all that is in a folder look unused for years.
fn age(folder: &Folder, name: &str) {
    let find = [
        name,
        "-exec",
        "touch",
        "-h",
        "-t",
        "202001010000",
        "{}",
        "+",
    ];
    folder.tool("find", &find);
}

/// All below a folder but folders and the judge's own marks.
fn files_in(folder: &Folder, name: &str) -> Vec<String> {
    let found = folder.tool(
        "find",
        &[name, "!", "-type", "d", "!", "-name", "CACHEDIR.TAG"],
    );
    let mut names: Vec<String> = found.stdout.lines().map(String::from).collect();
    names.sort();
    names
}

/// Leaves builds, results and a saved output in the cache.
fn fill_cache(folder: &Folder) {
    folder.run(GRADE).exits(0);
    folder.run("sum -- echo 4").exits(1);
}

#[test]
fn the_users_own_folders_are_neither_pruned_nor_written_to() {
    let folder = class();
    let own = [
        "../cache/pruned".to_owned(),
        "../cache/results/final.csv".to_owned(),
        format!("../cache/results/{DIGEST}.json"),
        format!("../cache/builds/{DIGEST}/main.c"),
        "../cache/builds/judge-drafts/notes".to_owned(),
        "../cache/failed/sum/1.out".to_owned(),
    ];
    for name in &own {
        folder.file(name, "mine");
    }

    for _ in 0..2 {
        age(&folder, "../cache");
        fill_cache(&folder);
    }

    for name in &own {
        assert_eq!(folder.read(name), "mine", "{name}");
    }
    assert_eq!(folder.entries("../cache/failed/sum"), ["1.out"]);
    folder.run("sum -- echo 4").says("failed.judge/sum/echo_4");
    if can_sandbox(&[]) {
        folder.run("grade class");
        folder.run("grade class").says("12 results reused");
    }
}

#[test]
fn pruning_takes_what_the_judge_made_and_leaves_what_the_user_added() {
    let folder = class();
    fill_cache(&folder);
    let added = [
        "../cache/builds/release/main.c",
        "../cache/failed/mine/1.out",
        "../cache/failed/sum/notes.txt",
        "../cache/results/final.csv",
    ];
    for name in added {
        folder.file(name, "mine");
    }
    folder
        .file("../cache/builds/judge-a1B2c3/files/main.c", "a draft")
        .file("../cache/results/.judge-a1B2c3", "a draft")
        .file("../cache/failed/stress-0123abcd.in", "1 2");

    let before = files_in(&folder, "../cache");
    folder.run("sum -- sh class/学生乙/加法.sh").exits(0);
    assert_eq!(files_in(&folder, "../cache"), before);

    age(&folder, "../cache");
    folder.run("sum -- sh class/学生乙/加法.sh").exits(0);
    assert_eq!(files_in(&folder, "../cache"), added);
}

#[test]
fn no_link_leads_a_saved_output_or_pruning_out_of_the_cache() {
    let saved = "../cache/failed/sum/a.sh";
    for link in [
        "../cache/failed",
        "../cache/failed/sum",
        saved,
        &format!("{saved}/1.out"),
    ] {
        let folder = class();
        let run = "sum --no-sandbox --source a.sh";
        folder.file("a.sh", "echo 0").run(run).exits(1);
        assert_eq!(folder.read(&format!("{saved}/1.out")), "0\n");

        let own = ["mine/1.out", "mine/a.sh/1.out", "mine/sum/a.sh/1.out"];
        for name in own {
            folder.file(name, "mine");
        }
        let target = if link.ends_with(".out") {
            "mine/1.out"
        } else {
            "mine"
        };
        folder.remove(link).link(link, folder.path(target));

        age(&folder, "..");
        folder.run(run).exits(1);
        assert_eq!(own.map(|name| folder.read(name)), ["mine"; 3], "{link}");
        assert!(folder.path(link).is_symlink(), "{link}");
    }
}

#[test]
fn a_cache_that_breaks_during_a_run_does_not_cost_its_report() {
    for breakage in ["rm -rf \"$cache\"", "rm -rf \"$cache\"; touch \"$cache\""] {
        let folder = class();
        let cache = folder.outer("cache");
        // The last case of the last submission.
        let last = format!("cache={cache:?}; {ADD}; if [ $a = 10 ]; then {breakage}; fi");
        folder.file("class/学生乙/加法.sh", last);
        let ran = folder.run(&format!("{GRADE} -j 1 --csv marks.csv"));
        assert!(matches!(ran.code, Some(0 | 3)), "{}", ran.text());
        assert!(folder.read("marks.csv").contains("s1,33.33,100,133.33"));
    }
}

#[test]
fn a_cache_that_cannot_be_made_is_named_as_the_cause() {
    let folder = Folder::new();
    folder.case("p/1", "", "").file("taken", "");
    let mut export = folder.command(JUDGE);
    export
        .args(["export", "p", "--to", "luogu", "--out", "p.zip"])
        .env("JUDGE_CACHE", folder.path("taken/cache"));
    Ran::of(&mut export).exits(3).says("JUDGE_CACHE");
    assert!(!folder.path("p.zip").exists());
}
