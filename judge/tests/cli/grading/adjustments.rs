//! `--adjust`, `--weight`, and an assignment's file.

use super::{GRADE, with_two_cases};
use crate::support::*;
use crate::verify::{ADD, MULTIPLY};

const HEADINGS: &str = "student,problem,score,penalty,comment\n";

fn two_students() -> Folder {
    let folder = with_two_cases();
    folder
        .file("class/007/sum.sh", MULTIPLY)
        .file("class/008/sum.sh", ADD);
    folder
}

#[test]
fn adjustments_stand_beside_the_judged_scores_after_every_regrade() {
    let folder = two_students();
    folder.file(
        "adjust.csv",
        format!("{HEADINGS}7,SUM,80,,Right method, <wrong> name\n008,,,10%,迟交两天，下次注意\n"),
    );
    let grade = format!(
        "{GRADE} --adjust adjust.csv --csv marks.csv --html class.html --feedback pages --title 'C & more'"
    );
    folder.run(&grade).exits(0);
    folder
        .run(&grade)
        .exits(0)
        .omits("changed: ")
        .omits("warning: adjust.csv");

    let sheet = folder.read("marks.csv");
    assert!(
        sheet.contains(
            "1,008,100,90,\"total: judged 100, penalty of 10%, “迟交两天，下次注意”\",008,"
        ),
        "{sheet}"
    );
    assert!(
        sheet.contains(
            "2,007,80,80,\"sum: judged 50, changed to 80, “Right method, <wrong> name”\""
        ),
        "{sheet}"
    );
    let (first, second) = (folder.read("pages/007.html"), folder.read("pages/008.html"));
    assert!(
        first.contains("judged 50, changed to 80, “Right method, &lt;wrong&gt; name”")
            && !first.contains("迟交")
    );
    assert!(second.contains("迟交两天") && !second.contains("Right method"));
    let heading =
        regex::Regex::new(r"<h1>C &amp; more</h1>\s*<p[^>]*>[^<]*20\d\d-\d\d-\d\d").unwrap();
    assert!(heading.is_match(&first) && heading.is_match(&folder.read("class.html")));
}

#[test]
fn a_changed_submission_is_pointed_out_until_its_line_is_edited() {
    let folder = two_students();
    let grade = format!("{GRADE} --adjust adjust.csv");
    let warning = "adjust.csv, line 2: the submission of 007 has changed";
    folder
        .file("adjust.csv", "学号,题目,得分\n007,sum,80\n")
        .run(&grade)
        .omits(warning);
    folder
        .file("class/008/sum.sh", MULTIPLY)
        .run(&grade)
        .omits(warning);
    folder
        .file("class/007/sum.sh", ADD)
        .run(&grade)
        .says(warning)
        .says("007 80 AC 80");
    folder.run(&grade).says(warning);
    folder
        .file("adjust.csv", "学号,题目,得分\n007,sum,90\n")
        .run(&grade)
        .omits(warning);
}

#[test]
fn a_bad_adjustment_is_refused_with_its_line() {
    let folder = two_students();
    for (rows, words) in [
        ("009,sum,80", "line 2: there is no student `009`"),
        ("007,smu,80", "line 2: `smu` is none of the problems"),
        ("007,sum,101", "above the full score of 100"),
        ("007,sum,most", "`most` is not a number"),
        ("007,sum,NaN", "`NaN` is not a number"),
        ("007,sum,,-5", "without a minus sign"),
        ("007,,,110%", "`110%` is not understood"),
        (",sum,80", "no student is named"),
        ("007,sum,80\n7,sum,,5", "line 3: line 2 is about the same"),
    ] {
        folder.file("adjust.csv", format!("{HEADINGS}{rows}\n"));
        folder
            .run(&format!("{GRADE} --adjust adjust.csv"))
            .exits(2)
            .says(words);
    }
    for (text, words) in [
        ("student,penality\n007,5\n", "`penality` is unknown"),
        ("007,sum,80\n", "no row of headings"),
    ] {
        folder
            .file("adjust.csv", text)
            .run(&format!("{GRADE} --adjust adjust.csv"))
            .exits(2)
            .says(words);
    }
}

#[test]
fn weights_and_adjustments_outlast_shards() {
    let folder = two_students();
    folder
        .case("cases/max/1", "2 2\n", "4\n")
        .file("class/007/max.sh", ADD)
        .file("adjust.csv", "student,penalty\n008,5\n");
    let grade = format!("{GRADE} --weight sum=0.5 --adjust adjust.csv");
    for shard in 1..=2 {
        folder.file(
            &format!("{shard}.json"),
            folder
                .json(&format!("{grade} --partition {shard}/2"))
                .exits(0)
                .stdout,
        );
    }
    for command in [&grade, "merge 1.json 2.json"] {
        folder
            .run(command)
            .says("007 100 AC 50 WA 125")
            .says("008 - 100 AC 45");
    }
    folder
        .run(&format!("{GRADE} --weight smu=2"))
        .exits(2)
        .says("`smu` has a weight");
    folder
        .run(&format!("{GRADE} --weight sum=-1"))
        .exits(2)
        .says("must be a number");
}

#[test]
fn a_sheet_without_ids_and_names_is_still_known_as_ours() {
    let folder = two_students();
    folder.file(
        "marks.csv",
        "\u{feff}rank,student,sum,total,notes\r\n1,008,100,100,\r\n2,007,0,0,\r\n",
    );
    folder
        .run(&format!("{GRADE} --csv marks.csv"))
        .exits(0)
        .says("changed: 007, sum: 0 → 50");
}

#[test]
fn a_new_assignment_is_graded_by_its_file() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .run("new sum --assignment --language python")
        .exits(0)
        .says("judge grade sum.toml");
    folder.run("new sum --assignment").exits(2).says("exists");
    folder
        .file("cases/sum/model.py", SUM_PY)
        .file("cases/sum/secret/1.in", "1 2\n")
        .run("answer sum")
        .exits(0);
    folder
        .file("sum/submissions/s1_sum.py", SUM_PY)
        .file("sum/submissions/s2_sum.py", "print(0)");
    folder
        .run("grade sum.toml")
        .exits(0)
        .says("s1 100 AC")
        .says("s2 0 WA");
    assert_eq!(
        folder.entries("sum"),
        [
            "adjustments.csv",
            "class.html",
            "pages",
            "scores.xlsx",
            "submissions"
        ]
    );

    let page = folder.read("sum/class.html");
    Ran::of(
        folder
            .judge("grade ../sum.toml --student s2")
            .current_dir(folder.path("sum")),
    )
    .exits(0)
    .says("s2 0 WA");
    assert_eq!(folder.read("sum/class.html"), page);
    folder
        .file("typo.toml", "submissions = 'sum'\nxslx = 'a'")
        .run("grade typo.toml")
        .exits(2)
        .says("xlsx");
}
