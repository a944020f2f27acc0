//! Reports tell the marks as they are.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use crate::grading::GRADE;
use crate::support::*;
use crate::verify::{ADD, MULTIPLY, SHELL};

fn empty_class() -> Folder {
    let folder = Folder::new();
    folder.file("judge.toml", SHELL).sum_cases("cases/sum");
    folder
}

/// A class whose checker gives each case the fraction that the submission prints.
fn self_marking(students: &[(&str, &str)]) -> Folder {
    let folder = empty_class();
    folder
        .script("cases/sum/check", "echo points $(cat $2) >&2; exit 7")
        .file("cases/sum/problem.toml", "checker = \"check\"");
    for (student, fraction) in students {
        folder.file(
            &format!("class/{student}/sum.sh"),
            format!("echo {fraction}"),
        );
    }
    folder
}

impl Folder {
    fn student(&self, name: &[u8], source: &str) -> &Self {
        let home = self.path("class").join(name_from_bytes(name));
        fs::create_dir_all(&home).unwrap();
        fs::write(home.join("sum.sh"), source).unwrap();
        self
    }

    fn sheet(&self) -> Vec<String> {
        let sheet = self.read("marks.csv");
        let without_id_and_name = |row: &str| row.rsplitn(3, ',').last().unwrap().to_owned();
        sheet.lines().skip(1).map(without_id_and_name).collect()
    }
}

#[test]
fn verbose_shows_each_cases_notes() {
    let report = r#"{"schema": 1, "verdict": "AC", "results": [
        {"problem": "sum", "program": "a.py", "verdict": "AC", "score": 100, "max_score": 100,
         "message": "", "cases": [{"name": "1", "verdict": "AC", "cpu_ms": 1, "wall_ms": 1,
         "memory_kib": 1024, "message": "", "notes": ["stderr: \u001b[2J"]}]}]}"#;
    let folder = Folder::new();
    folder.file("report.json", report);
    folder.run("merge report.json").exits(0).omits("stderr");
    let verbose = folder.run("merge report.json -v").exits(0);
    verbose.says("1 AC 1 ms 1.0 MiB\n stderr: \\x1b[2J");
}

#[test]
fn students_whose_names_read_alike_have_rows_of_their_own() {
    let gbk_name = gbk("张三");
    // The first folder is spelled as the second is shown.
    for (name, respelled) in [("张三", &gbk_name[..]), ("a\\tb", b"a\tb")] {
        let folder = empty_class();
        folder
            .student(name.as_bytes(), ADD)
            .student(respelled, MULTIPLY);
        let rows = [
            format!("1,{name},100,100,"),
            format!("2,{name} (2),33.33,33.33,"),
        ];
        let ran = folder.run(&format!(
            "{GRADE} --csv marks.csv --junit j.xml --html r.html"
        ));
        ran.exits(0)
            .says("2 students")
            .says(&format!("two students' folders read as {name}"));
        assert_eq!(folder.sheet(), rows);
        for report in ["j.xml", "r.html"] {
            assert!(folder.read(report).contains(&format!("{name} (2)")));
        }

        for shard in [1, 2] {
            let ran = folder.json(&format!("{GRADE} --partition {shard}/2"));
            folder.file(&format!("{shard}.json"), ran.stdout);
        }
        folder
            .remove("marks.csv")
            .run("merge 1.json 2.json --csv marks.csv");
        assert_eq!(folder.sheet(), rows);
    }
}

#[test]
fn a_numbered_name_takes_no_other_students() {
    let folder = empty_class();
    for name in [&gbk("张三"), "张三".as_bytes(), "张三 (2)".as_bytes()] {
        folder.student(name, ADD);
    }
    folder
        .run(GRADE)
        .says("3 students")
        .says("listed as 张三 (3)");
}

#[test]
fn a_stored_report_with_one_name_twice_gives_two_rows() {
    let folder = empty_class();
    folder.student(b"s1", ADD).student(b"s2", ADD);
    let report = folder.json(GRADE).stdout.replace("\"s2\"", "\"s1\"");
    folder
        .file("r.json", report)
        .run("merge r.json --csv marks.csv");
    assert_eq!(folder.sheet(), ["1,s1,100,100,", "1,s1,100,100,"]);
}

#[test]
fn problems_of_one_name_have_columns_of_their_own() {
    let folder = empty_class();
    folder
        .student(b"s", ADD)
        .zip("cases/sum.zip", &[("1.in", "1 1\n"), ("1.out", "3\n")])
        .sum_cases("old/sum");
    folder
        .run(GRADE)
        .says("rank student sum cases/sum.zip total\n1 s 100 AC 0 WA 100")
        .says("two problems are called sum");
    folder
        .run(&format!("{GRADE} old/sum sum sum"))
        .says("rank student sum cases/sum total\n1 s 100 AC 100 AC 200");
}

#[test]
fn rounding_reaches_neither_full_marks_nor_nothing() {
    let folder = self_marking(&[
        ("a", "0.99999"),
        ("b", "0.9999999999999999"),
        ("c", "1"),
        ("d", "0"),
        ("e", "0.000000000001"),
    ]);
    let mut command = folder.judge(&format!("{GRADE} --csv marks.csv --html r.html"));
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "summary.md");
    Ran::of(&mut command).exits(0).says("3 a 99.999 WA 99.999");
    let rows = [
        "1,c,100,100,",
        "2,b,99.999999,99.999999,",
        "3,a,99.999,99.999,",
        "4,e,0.000001,0.000001,",
        "5,d,0,0,",
    ];
    assert_eq!(folder.sheet(), rows);
    assert_eq!(folder.read("r.html").matches("100&#x2f;100").count(), 1);
    assert!(folder.read("summary.md").contains("| 99.999 WA | 99.999 |"));
    folder
        .json("sum -- echo 0.9999999999")
        .scores(99.999999, 100.0);
}

#[test]
fn a_subtask_that_is_nearly_full_is_not_shown_as_full() {
    for aggregate in ["min", "sum"] {
        let folder = self_marking(&[]);
        let subtask =
            |cases| format!("[[subtask]]\ncases = {cases}\naggregate = \"{aggregate}\"\n");
        let subtasks = [r#"["1", "2"]"#, r#"["3"]"#].map(subtask).concat();
        folder.file(
            "cases/sum/problem.toml",
            format!("checker = \"check\"\n{subtasks}"),
        );
        folder
            .run("sum -- echo 0.9999999999")
            .says("99.999999/100 points")
            .says("subtask 1 WA 0/2 49.999999/50 points");
        folder.json("sum -- echo 1").scores(100.0, 100.0);
    }
}

#[test]
fn no_score_passes_its_maximum() {
    let folder = Folder::new();
    let settings = "checker = { program = \"check\", protocol = \"kattis\" }\n\
        [[subtask]]\ncases = [\"1\"]\nscore = 40\n[[subtask]]\ncases = [\"1\"]\nscore = 60";
    folder
        .case("t/1", "", "")
        .script("t/check", "echo 60 > $3/score.txt; exit 42")
        .file("t/problem.toml", settings);
    folder.json("t --no-sandbox -- true").scores(100.0, 100.0);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_a_judge_error() {
    let is_root = rustix::process::geteuid().is_root();
    if is_root && !has(&["setpriv"]) {
        return;
    }
    for (locked, mode) in [
        ("class/s", 0o000),
        ("class/s", 0o444),
        ("class/s/sum", 0o000),
    ] {
        let folder = empty_class();
        folder.file("class/s/sum/sum.sh", ADD);
        let set_mode = |mode| {
            fs::set_permissions(folder.path(locked), fs::Permissions::from_mode(mode)).unwrap()
        };

        let mut command = folder.command(if is_root { "setpriv" } else { JUDGE });
        if is_root {
            command.args(["--bounding-set=-dac_override,-dac_read_search", JUDGE]);
        }
        set_mode(mode);
        let ran = Ran::of(command.args(GRADE.split(' ')).args(["--csv", "marks.csv"]));
        set_mode(0o755);

        ran.exits(3)
            .says(&format!("JE s sum: {locked}: cannot be read"));
        assert!(folder.sheet()[0].contains("the score is not final"));
    }
}

#[test]
fn a_wide_space_is_itself_in_a_name_and_spelled_out_in_a_diff() {
    let folder = empty_class();
    folder.student("张\u{3000}三".as_bytes(), ADD);
    let ran = folder.run(&format!("{GRADE} --csv marks.csv"));
    ran.says("1 张\u{3000}三 100 AC");
    assert_eq!(folder.sheet(), ["1,张\u{3000}三,100,100,"]);
    folder.case("t/一\u{3000}二", "a\u{3000}b\n", "a b\n");
    let ran = folder.run("t --case '一\u{3000}二' -- cat").exits(1);
    ran.says("WA t 一\u{3000}二").says("1 + a\\u{3000}b");
}
