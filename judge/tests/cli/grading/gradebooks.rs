//! `--gradebook`: the scores go back to Moodle and Canvas.

use super::{GRADE, with_two_cases};
use crate::support::*;
use crate::verify::{ADD, MULTIPLY};

const CANVAS: &str =
    "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Sum (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,\"1,000.00\",(read only)
\"Lee, Ann\",41,0429,ann,A,3.00,,60
\"Lee, Ann\",42,0430,lee,A,4.00,1.00,80
张三,43,0431,san,B,,,
\"Wang, Bo\",44,0432,bo,B,,EX,
\"Roe, Jo\",45,0433,jo,B,,7.00,
";

fn fill(folder: &Folder, sheet: impl AsRef<[u8]>, flags: &str) -> Ran {
    folder.file("sheet.csv", sheet).run(&format!(
        "{GRADE} --gradebook sheet.csv --out back.csv {flags}"
    ))
}

fn names_in_zip(folder: &Folder) -> Vec<String> {
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path("pages.zip")).unwrap()).unwrap();
    (0..zip.len())
        .map(|index| {
            zip.by_index(index)
                .unwrap()
                .enclosed_name()
                .unwrap()
                .display()
                .to_string()
        })
        .collect()
}

#[test]
fn moodles_worksheet_gets_scaled_grades_by_number() {
    let folder = with_two_cases();
    folder
        .file("class/Ann Lee_41_assignsubmission_file/sum.sh", ADD)
        .file("class/Ann Lee_42_assignsubmission_file/sum.sh", MULTIPLY)
        .file("class/Joanna_44_assignsubmission_file/sum.sh.txt", ADD);
    let sheet = |[first, second]: [&str; 2]| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
             Participant 42,Ann Lee,{first},15.00,-,\"two\r\nlines, \"\"quoted\"\"\"\n\
             Participant 41,Ann Lee,{second},15.00,-, =1+1 \n\
             Participant 43,Bo,,15.00,-,\nParticipant 44,Jo,,15.00,-,\n"
        )
    };
    fill(&folder, sheet(["", "3.00"]), "--feedback pages")
        .exits(0)
        .says("filled in for 2 students")
        .says("no grade was entered for Jo,");
    assert_eq!(folder.read("back.csv"), sheet(["7.5", "15"]));
    assert_eq!(
        names_in_zip(&folder)[..2],
        [42, 41].map(|it| format!("student_{it}_assignsubmission_file_feedback.html"))
    );

    fill(&folder, sheet(["", ""]), "--feedback pages").exits(0);
    fill(&folder, sheet(["", ""]), "--student Bo")
        .exits(2)
        .says("not in this run");
    folder.file("back.csv", sheet(["8", "15"]));
    fill(&folder, sheet(["", ""]), "")
        .exits(2)
        .says("someone has changed");
    folder
        .run(&format!("{GRADE} --gradebook sheet.csv --out sheet.csv"))
        .exits(2)
        .says("sheet.csv");
    assert_eq!(folder.read("sheet.csv"), sheet(["", ""]));
}

#[test]
fn an_anonymous_worksheet_in_chinese_is_read_as_excel_saves_it() {
    let folder = with_two_cases();
    folder.file("class/参与者_41_assignsubmission_file_/sum.sh", MULTIPLY);
    let sheet = |grade: &str| {
        format!(
            "识别码,状态,成绩,最高成绩,最后修改（教师）\n参与者41,已提交,{grade},100.00,-\n参与者42,未提交,,100.00,-\n"
        )
    };
    fill(&folder, gbk(&sheet("")), "").exits(0);
    assert_eq!(folder.read("back.csv"), sheet("50"));
}

#[test]
fn canvas_gets_one_column_and_tells_who_was_late() {
    let folder = with_two_cases();
    folder
        .file("class/leeann_41_900_sum.sh", ADD)
        .file("class/leeann_LATE_42_901_sum.sh", MULTIPLY)
        .file("class/zhangsan_43_902_sum.sh", ADD)
        .file("class/wangbo_44_903_sum.sh", ADD)
        .file("adjust.csv", "id,penalty\n0431,1%\n");
    fill(&folder, CANVAS, "")
        .exits(2)
        .says("--column one of `Quiz (70)`, `Sum (71)`");
    fill(
        &folder,
        CANVAS,
        "--column sum --adjust adjust.csv --feedback pages",
    )
    .exits(0)
    .says("late, according to Canvas: 0430 Lee, Ann");
    let filled = CANVAS
        .replace("3.00,,", "3.00,1000,")
        .replace("4.00,1.00", "4.00,500")
        .replace("san,B,,", "san,B,,990");
    assert_eq!(folder.read("back.csv"), filled);
    assert_eq!(
        names_in_zip(&folder),
        ["41_900", "42_901", "43_902", "44_903"].map(|it| format!("student_{it}_feedback.html"))
    );
}

#[test]
fn a_sheet_that_cannot_take_the_scores_is_refused() {
    let folder = with_two_cases();
    folder.file("class/Ann_41_assignsubmission_file/sum.sh", ADD);
    for (sheet, words) in [
        (
            "id,name\n41,Ann\n",
            "neither Moodle's grading worksheet nor",
        ),
        (
            "Identifier,Full name,Grade,Scale\nParticipant 41,Ann,,Good\n",
            "no maximum number of points",
        ),
        (
            "Kennung,Name,Bewertung,Bestwertung\nTeilnehmer/in41,Ann,,10\n",
            "--column one of",
        ),
        (
            "Student,ID,Section,Current Score\nAnn,41,A,\n",
            "publish the assignment",
        ),
        (
            "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 41,Bo,Ann,,10\n",
            "nothing to judge",
        ),
        // It is another assignment's, in which 41 is someone else.
        (
            "Identifier,Full name,Grade,Maximum Grade\nParticipant 41,Bo,,10\nParticipant 9,Ann,,10\n",
            "nothing to judge",
        ),
    ] {
        fill(&folder, sheet, "").exits(2).says(words);
    }
    folder
        .run(&format!("{GRADE} --gradebook sheet.csv"))
        .exits(2)
        .says("give both");
    assert!(!folder.path("back.csv").exists());
}
