//! `--roster`

use super::{PRODUCT, SUM, two_problems};
use crate::support::*;

const GRADE: &str = "class sum --roster list.csv";

#[test]
fn a_list_is_read_as_spreadsheets_save_it() {
    let Some(folder) = two_problems() else { return };
    folder.files("class", &[("7/sum.py", SUM), ("李四/sum.py", PRODUCT)]);
    let titled = "高一（3）班名单;;\r\n\r\n序号;姓名;学 号\r\n1;张三;007\r\n2;李四;008\r\n3;王五;009\r\n;;\r\n合计;3;\r\n";
    for list in [
        gbk(titled),
        utf16("学号\t姓名\n007\t张三\n008\t李四\n009\t王五\n"),
        "\u{feff}sep=,\nID,Name,Class\n=\"007\",张三,3\n'008,李四,3\n\"009\", 王五 ,3".into(),
        "007,张三\n008,李四\n009,王五\n009,王五\n".into(),
        "007 张三\n008 李四\n009 王五\n".into(),
    ] {
        folder.file("list.csv", list);
        folder.marks(GRADE, &["007 张三: 100", "008 李四: 50", "009 王五: 0"]);
    }
}

#[test]
fn a_file_that_matches_nobody_or_two_is_listed_and_not_judged() {
    let Some(folder) = two_problems() else { return };
    let list = "id,name\n2301,张三\n2302,张三\n2303,李四\n2304,王五\n2305,Ann Lee\n2306,赵六\n";
    let files = [
        "2301张三",
        "张三",
        "2303_王五",
        "Mary Ann Lee",
        "2399_赵六",
        "张三丰",
    ];
    folder.file("list.csv", list);
    for name in files {
        folder.file(&format!("class/{name}_sum.py"), SUM);
    }
    let rows = [
        "2301 张三: 100",
        "2302 张三: 0",
        "2303 李四: 0",
        "2304 王五: 0",
        "2305 Ann Lee: 0",
        "2306 赵六: 0",
    ];
    folder
        .marks(GRADE, &rows)
        .says("class/Mary Ann Lee_sum.py matches nobody on the roster")
        .says("class/张三丰_sum.py matches nobody on the roster")
        .says("class/张三_sum.py was not judged, since its name fits 2301 张三, 2302 张三")
        .says("class/2303_王五_sum.py may be this student's")
        .says("class/2399_赵六_sum.py may be this student's");
}

#[test]
fn a_platforms_names_and_numbers_find_their_students() {
    let Some(folder) = two_problems() else { return };
    let list = "Student,ID,Section\n    Points Possible,,\n\"Lee, Ann\",41,A\n\"Lee, Ann\",42,A\nJosé Díaz,43,A\n";
    let files = [
        ("leeann_42_900_sum.py", SUM),
        ("diazjose_43_901_sum.py", PRODUCT),
    ];
    folder.file("list.csv", list).files("class", &files);
    folder.marks(
        GRADE,
        &["41 Lee, Ann: 0", "42 Lee, Ann: 100", "43 José Díaz: 50"],
    );
}

#[test]
fn a_list_from_a_western_excel_is_read() {
    let Some(folder) = two_problems() else { return };
    folder
        .file(
            "list.csv",
            b"name\nJ\xfcrgen M\xfcller\nRen\xe9e Lef\xe8vre\n",
        )
        .file("class/Jürgen Müller/sum.py", SUM)
        .file("class/Renée Lefèvre/sum.py", PRODUCT);
    folder.marks(GRADE, &["Jürgen Müller: 100", "Renée Lefèvre: 50"]);

    folder
        .file("list.csv", gbk("王芳\n"))
        .file("class/王芳/sum.py", SUM);
    folder.marks(GRADE, &["王芳: 100"]);
}

#[test]
fn nobody_gets_a_namesakes_score() {
    const OF_42: &str = "Ann Lee_42_assignsubmission_file/sum.py";
    let worksheet = "Identifier,Full name,Grade\nParticipant 41,Ann Lee,\nParticipant 7,Bo,\n";
    let with_ids = "标识符,全名,ID number\n参与者41,Ann Lee,s1\n参与者7,Bo,s7\n";
    let gradebook = "Student,ID,SIS User ID\n\"Lee, Ann\",41,s1\nBo,7,s7\n";
    for (list, files, ann) in [
        (worksheet, &[OF_42][..], "Ann Lee"),
        (
            worksheet,
            &["Cy_41_assignsubmission_file/sum.py"],
            "Ann Lee",
        ),
        (with_ids, &[OF_42], "s1 Ann Lee"),
        (gradebook, &["leeann_42_900_sum.py"], "s1 Lee, Ann"),
        ("41,Ann Lee\n7,Bo\n", &["42_Ann Lee/sum.py"], "41 Ann Lee"),
        (
            "s41,Ann Lee\ns7,Bo\n",
            &["s42 Ann Lee/sum.py"],
            "s41 Ann Lee",
        ),
        (
            "name\nAnn Lee\nBo\n",
            &[OF_42, "Ann Lee_41_assignsubmission_file/notes.txt"],
            "Ann Lee",
        ),
        (
            "name\nAnn Lee\nBo\n",
            &["room1/Ann Lee/sum.py", "room2/Ann Lee/max.py"],
            "Ann Lee",
        ),
    ] {
        let Some(folder) = two_problems() else { return };
        folder.file("list.csv", list);
        folder.file("class/Bo_7_assignsubmission_file/sum.py", PRODUCT);
        for file in files {
            folder.file(&format!("class/{file}"), SUM);
        }
        let ran = folder.run(&format!("grade {GRADE}")).exits(0);
        ran.says(&format!("2 {ann} - 0 sum: class/"))
            .says("may be this student's")
            .says("Bo 50 WA");
    }
}

#[test]
fn a_worksheet_tells_namesakes_apart() {
    let Some(folder) = two_problems() else { return };
    let files = [
        ("Ann Lee_42_assignsubmission_file/sum.py", SUM),
        ("Ann Lee_41_assignsubmission_file/sum.py", PRODUCT),
    ];
    let list = "Identifier,Full name\nParticipant 41,Ann Lee\nParticipant 42,Ann Lee\n";
    folder.file("list.csv", list).files("class", &files);
    folder.marks(GRADE, &["Ann Lee (41): 50", "Ann Lee (42): 100"]);
}

#[test]
fn a_bad_list_is_refused_with_its_line() {
    let Some(folder) = two_problems() else { return };
    folder.file("class/7/sum.py", SUM);
    for (list, words) in [
        ("", "lists no student"),
        ("PK\x03\x04", "this workbook is damaged"),
        (
            "id,name\n\n2.02301E+11,a\n",
            "line 3: the spreadsheet has rounded the id",
        ),
        ("id,name\n7,a\n8,b\n7,c\n", "lines 2 and 4 both have 7"),
        (
            "id,name\n7,\"a\n8,b\n",
            "line 2: a quotation mark is never closed",
        ),
        ("7,a,x\n8,b,y\n", "above line 1, add a row"),
    ] {
        folder
            .file("list.csv", list)
            .run(&format!("grade {GRADE}"))
            .exits(2)
            .says(words);
    }

    folder.file("list.csv", "7,a\n");
    folder
        .run(&format!("grade {GRADE} --csv list.csv"))
        .exits(2);
    assert_eq!(folder.read("list.csv"), "7,a\n");
}
