//! A regrade loses nothing that a teacher added, and leaves nothing that only looks current.

use crate::support::*;

fn class() -> Folder {
    let folder = Folder::new();
    folder
        .file("judge.toml", crate::verify::SHELL)
        .case("cases/p/1", "", "1");
    folder
        .file("class/ann/p.sh", "echo 1")
        .file("class/zoe/p.sh", "echo 2");
    folder
}

#[test]
fn a_report_that_was_changed_is_not_replaced() {
    let column = |text: &str| text.replace("\r\n", ",oral\r\n");
    let score_and_total = |text: &str| text.replace("zoe,0,0", "zoe,50,50");
    let note = |text: &str| text.replace("zoe,0,0,", "zoe,0,0,was ill");
    let comment = |text: &str| text.replace("zoe", "zoe (late)");
    for (flag, edit, shows_without_cache) in [
        ("--csv", &column as &dyn Fn(&str) -> String, true),
        ("--csv", &score_and_total, false),
        ("--csv", &note, true),
        ("--html", &comment, true),
        ("--junit", &comment, true),
    ] {
        let folder = class();
        let grade = || folder.run(&format!("grade class --no-sandbox {flag} report"));
        grade().exits(0);
        grade().exits(0);
        let edited = edit(&folder.read("report"));
        folder.file("report", &edited);
        grade().exits(2).says("those changes would be lost");
        if shows_without_cache {
            folder.remove("../cache");
            grade().exits(2);
        }
        assert_eq!(folder.read("report"), edited);
    }
}

#[test]
fn a_sheet_that_was_only_saved_again_is_replaced() {
    let folder = class();
    let grade = || {
        folder
            .run("grade class --no-sandbox --csv marks.csv")
            .exits(0)
    };
    grade();
    folder.file(
        "marks.csv",
        folder
            .read("marks.csv")
            .replace(['\u{feff}', '\r'], "")
            .replace("ann", "\"ann\""),
    );
    folder.file("class/zoe/p.sh", "echo 1");
    grade();
    assert!(folder.read("marks.csv").contains("zoe,100"));
}

#[test]
fn a_report_is_not_replaced_by_one_of_fewer_students() {
    for flag in ["--csv", "--html", "--junit"] {
        let folder = class();
        folder
            .run(&format!("grade class --no-sandbox {flag} report"))
            .exits(0);
        for part in ["--student ann", "--partition 1/2"] {
            let ran = folder.run(&format!("grade class --no-sandbox {part} {flag} report"));
            ran.exits(2).says("students who are not in this run");
        }
        assert!(folder.read("report").contains("zoe"));
    }
}

#[test]
fn a_file_of_the_teachers_is_not_replaced() {
    let folder = class();
    folder.file("worksheet.csv", "Identifier,Full name,Grade\n");
    let ran = folder.run("grade class --no-sandbox --csv worksheet.csv");
    ran.exits(2).says("the judge did not write this file");
}

#[test]
fn pages_and_copies_of_an_earlier_class_do_not_stay_unnoticed() {
    for (flag, left) in [
        ("--feedback", "out/zoe.html"),
        ("--collect", "out/p/zoe.sh"),
    ] {
        let folder = class();
        let grade = |more| folder.run(&format!("grade class --no-sandbox {flag} out {more}"));
        grade("").exits(0);
        grade("--student ann").exits(0);
        folder.remove("class/zoe");
        grade("").exits(2).says(left);
        folder.remove(left);
        grade("").exits(0);
    }
}

#[test]
fn settings_among_the_submissions_need_trust_whatever_they_say() {
    let folder = Folder::with_sum();
    folder
        .file("class/s/sum.py", SUM_PY)
        .file("class/judge.toml", "[language.python]\ntime_factor = 50");
    let mut judge = folder.judge("grade . ../sum");
    judge
        .current_dir(folder.path("class"))
        .env_remove("JUDGE_TRUST");
    Ran::of(&mut judge).exits(2).says("judge trust");
}
