//! `--student`, regrading and `--unscored`.

use super::{PRODUCT, SUM, two_problems};
use crate::support::*;

#[test]
fn one_student_is_judged_again_and_the_sheet_keeps_the_others() {
    let Some(folder) = two_problems() else { return };
    folder.files(
        "class",
        &[("07 Ann Lee/sum.py", PRODUCT), ("08 Bo Lee/sum.py", SUM)],
    );
    folder
        .run("grade class sum --csv marks.csv")
        .exits(0)
        .omits("changed");
    let sheet = folder.read("marks.csv");

    let appeal = |student: &str| folder.run(&format!("grade class sum --student {student}"));
    appeal("07")
        .exits(0)
        .says("1 student on 1 problem; 0 results reused")
        .says("no score changed");
    appeal("lee")
        .exits(2)
        .says("may be any of 07 Ann Lee, 08 Bo Lee");
    appeal("'07 Ann Le'")
        .exits(2)
        .says("did you mean `07 Ann Lee`?");
    appeal("ann --csv marks.csv")
        .exits(2)
        .says("students who are not in this run");
    assert_eq!(folder.read("marks.csv"), sheet);

    folder.file("class/07 Ann Lee/sum.py", SUM);
    appeal("ann")
        .says("changed: 07 Ann Lee, sum: 50 → 100")
        .omits("Bo");
    let whole = folder.run("grade class sum --csv marks.csv");
    whole
        .says("4 results reused")
        .says("changed: 07 Ann Lee, sum: 50 → 100");
}

#[test]
fn a_regrade_lists_every_mark_that_changed() {
    let Some(folder) = two_problems() else { return };
    folder.files(
        "class",
        &[
            ("ada/sum.py", SUM),
            ("bo/sum.py", PRODUCT),
            ("cy/sum.py", ""),
        ],
    );
    folder.run("grade class sum").exits(0);
    folder.case("cases/sum/1", "1 2\n", "2\n");
    let notes = &folder.json("grade class sum --csv marks.csv").report()["notes"];
    let changes = ["changed: ada, sum: 100 → 50", "changed: bo, sum: 50 → 100"];
    assert_eq!(notes.as_array().unwrap()[1..], changes);

    // The sheet remembers what the cache does not.
    folder.remove("../cache").file("class/cy/sum.py", PRODUCT);
    folder
        .run("grade class sum --csv marks.csv")
        .says("changed: cy, sum: 0 → 100")
        .omits("changed: ada");
}

fn with_sample() -> Option<Folder> {
    let folder = two_problems()?;
    folder
        .case("p/sample/1", "1 2\n", "3\n")
        .case("p/secret/1", "2 2\n", "4\n")
        .case("p/secret/2", "5 1\n", "6\n")
        .files(
            "class",
            &[
                ("ada/p.py", SUM),
                ("bo/p.py", "print(3)"),
                ("cy/p.py", PRODUCT),
            ],
        );
    Some(folder)
}

#[test]
fn unscored_cases_are_judged_but_earn_nothing() {
    let Some(folder) = with_sample() else { return };
    let ran = folder.marks(
        "class p --unscored 'sample/*'",
        &["ada: 100", "bo: 0", "cy: 50"],
    );
    assert_eq!(ran.cases().len(), 9);
    let unscored = |glob: &str| folder.run(&format!("grade class p --unscored {glob}"));
    unscored("samples/*")
        .exits(2)
        .says("no case matches --unscored `samples/*`");
    unscored("*")
        .exits(2)
        .says("leaves p with no case that earns points");
}

#[test]
fn an_unscored_subtask_is_worth_nothing_but_is_still_needed() {
    let Some(folder) = with_sample() else { return };
    let subtasks = "[[subtask]]\nname = \"given\"\ncases = [\"sample/*\"]\nscore = 20\n\
        [[subtask]]\ncases = [\"secret/*\"]\nscore = 80\naggregate = \"sum\"\n";
    let grade = "class p --unscored sample";
    folder.file("p/problem.toml", subtasks);
    folder
        .marks(grade, &["ada: 80", "bo: 0", "cy: 40"])
        .scores(80.0, 80.0);
    folder.file(
        "p/problem.toml",
        format!("{subtasks}requires = [\"given\"]"),
    );
    folder.marks(grade, &["ada: 80", "bo: 0", "cy: 0"]);
}
