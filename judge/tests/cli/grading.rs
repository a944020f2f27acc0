//! `judge grade`

mod adjustments;
mod appeals;
mod gradebooks;
mod layouts;
mod mixed;
mod pages;
mod regrading;
mod rosters;
mod workbooks;

use crate::support::*;
use crate::verify::{ADD, MULTIPLY, SHELL};

pub const GRADE: &str = "grade class --no-sandbox";

pub fn class() -> Folder {
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .sum_cases("cases/sum")
        .sum_cases("cases/加法");
    folder
        .file("class/s1/SUM.SH", MULTIPLY)
        .file("class/s1/加法/加法.sh", ADD);
    folder
        .file("class/学生乙/Sum/sum.sh", ADD)
        .file("class/学生乙/加法.sh", ADD)
        .file("class/=1+1/notes.txt", "");
    folder
}

/// `ADD` scores 100 on it, and `MULTIPLY` 50.
fn with_two_cases() -> Folder {
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .case("cases/sum/1", "1 2\n", "3\n")
        .case("cases/sum/2", "2 2\n", "4\n");
    folder
}

#[test]
fn every_student_has_a_ranked_row() {
    let folder = class();
    let ran = folder.run(&format!("{GRADE} --csv marks.csv")).exits(0);
    let table = "\
rank  student  sum       加法    total
1     学生乙   100 AC    100 AC  200
2     s1       33.33 WA  100 AC  133.33
3     =1+1       -         -     0
";
    assert!(ran.stdout.starts_with(table), "{}", ran.stdout);

    let sheet = "\u{feff}rank,student,sum,加法,total,notes,id,name\r\n\
        1,学生乙,100,100,200,,,学生乙\r\n\
        2,s1,33.33,100,133.33,,s1,\r\n\
        3,'=1+1,0,0,0,sum: no submission | 加法: no submission,,'=1+1\r\n";
    assert_eq!(folder.read("marks.csv"), sheet);
}

#[test]
fn what_is_unclear_is_reported_and_not_guessed() {
    let folder = class();
    folder
        .file("class/s1/sum/sum.sh", ADD)
        .file("class/loose.sh", ADD)
        .link("class/s3/sum.sh", "../学生乙/加法.sh")
        .link("class/s3/加法", "../s1/加法")
        .link("class/s4", "s1");
    folder
        .run(GRADE)
        .exits(0)
        .says("s1, sum: 2 candidates")
        .says("stray file class/loose.sh")
        .says("stray file class/=1+1/notes.txt")
        .says("class/s3/sum.sh is a link that leaves")
        .says("s4, sum: class/s4: is a link, and was refused")
        .says("=1+1, sum: no submission")
        .says("2 s1 - 100 AC 100")
        .says("3 s3 - - 0")
        .says("3 s4 - - 0");

    folder.run("grade cases").exits(2).says("nothing to judge");
    folder
        .remove("cases")
        .run("grade class")
        .exits(2)
        .says("name the problems");
}

#[test]
fn bad_submissions_stop_nothing_and_see_no_other() {
    if can_sandbox(&["python3", "gcc"]) {
        let folder = Folder::new();
        folder
            .sum_cases("cases/sum")
            .file("class/a/sum.c", "not C")
            .file("class/b/sum.py", SUM_PY)
            .file("class/e/sum.c", SUM_C);
        folder
            .file(
                "class/c/sum.py",
                format!("exec(open({:?}).read())", folder.path("class/b/sum.py")),
            )
            .file("class/d/sum.c", "#include \"../e/sum.c\"");
        folder
            .run("grade class")
            .exits(0)
            .says("a 0 CE")
            .says("b 100 AC")
            .says("c 0 RE")
            .says("d 0 CE")
            .says("e 100 AC");
    }
}

#[test]
fn only_what_depends_on_a_change_is_judged_again() {
    if !can_sandbox(&[]) {
        return;
    }
    let folder = class();
    let reuses = |flags: &str, count: usize| {
        let ran = folder.run(&format!("grade class {flags}")).exits(0);
        ran.says(&format!("; {count} results reused"))
    };
    reuses("", 0);
    reuses("", 12);

    folder.file("class/s1/SUM.SH", ADD);
    // A script may load any other of its student's.
    reuses("", 6).says("s1 100 AC");

    folder.file("cases/sum/2.out", "5\n");
    reuses("", 10).says("s1 66.67 WA");

    folder.file("cases/sum/problem.toml", "time_limit = 1");
    reuses("", 6);

    folder.case("cases/sum/4", "0 0\n", "0\n");
    reuses("", 12);
    reuses("--fresh", 0);
    reuses("--compare tokens", 0);
}

#[test]
fn an_interrupted_run_resumes() {
    if !can_sandbox(&[]) {
        return;
    }
    let folder = class();
    let grade = "grade class -j 1 --time-limit 20 --csv marks.csv";
    folder.file("marks.csv", "");
    folder.file("class/龚四/sum.sh", ": > stuck; sleep 20");

    let running = folder.start(grade);
    eventually("the last submission runs", || {
        let mut paths = walkdir::WalkDir::new(folder.outer("tmp"))
            .into_iter()
            .flatten();
        paths.any(|entry| entry.file_name() == "stuck")
    });
    assert_eq!(running.end_with(Signal::INT), Some(130));
    assert_eq!(folder.read("marks.csv"), "");

    folder
        .file("class/龚四/sum.sh", ADD)
        .run(grade)
        .exits(0)
        .says("学生乙 100 AC 100 AC")
        .says("12 results reused");
}

/// Programs for the problems of [`two_problems`]. `PRODUCT` passes one case of each.
const SUM: &str = SUM_PY;
const MAX: &str = "print(max(map(int, input().split())))\n";
const PRODUCT: &str = "a, b = map(int, input().split())\nprint(a * b)\n";

/// With `sum` and `max` in `cases`. None, if Python cannot be judged here.
fn two_problems() -> Option<Folder> {
    let folder = Folder::new();
    folder
        .case("cases/sum/1", "1 2\n", "3\n")
        .case("cases/sum/2", "2 2\n", "4\n")
        .case("cases/max/1", "1 2\n", "2\n")
        .case("cases/max/2", "7 3\n", "7\n");
    can_sandbox(&["python3"]).then_some(folder)
}

impl Folder {
    fn files(&self, root: &str, files: &[(&str, &str)]) -> &Self {
        for (name, content) in files {
            self.file(&format!("{root}/{name}"), content);
        }
        self
    }

    /// Grades, and checks each student's name and scores, written like `ada: 100 50`, in any order.
    #[track_caller]
    fn marks(&self, arguments: &str, expected: &[&str]) -> Ran {
        let ran = self.json(&format!("grade {arguments}")).exits(0);
        let mut rows = std::collections::BTreeMap::<String, String>::new();
        for result in ran.report()["results"].as_array().unwrap() {
            let row = rows.entry(result["student"].as_str().unwrap().into());
            *row.or_default() += &format!(" {}", result["score"].as_f64().unwrap());
        }
        let mut found = Vec::from_iter(rows.iter().map(|(name, row)| format!("{name}:{row}")));
        let mut expected = expected.to_vec();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{}", ran.text());
        ran
    }
}
