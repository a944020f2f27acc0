//! Hand-ins as they arrive.

use std::io::{Cursor, Write};

use super::{MAX, PRODUCT, SUM, two_problems};

const BOTH: &str = "class sum max";

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `paths` are those of one student's right programs for both problems, and of another's wrong `sum`.
#[track_caller]
fn assert_layout(paths: [&str; 3], students: [&str; 2], layout: &str) {
    let Some(folder) = two_problems() else { return };
    let files = [(paths[0], SUM), (paths[1], MAX), (paths[2], PRODUCT)];
    folder.files("class", &files).zip("class.zip", &files);
    let rows = [
        format!("{}: 100 100", students[0]),
        format!("{}: 50 0", students[1]),
    ];
    for class in ["class", "class.zip"] {
        let ran = folder.marks(&format!("{class} sum max"), &[&rows[0], &rows[1]]);
        ran.says(&format!("layout: {layout}\""))
            .omits("stray")
            .omits(&format!("{}judge-", std::path::MAIN_SEPARATOR));
    }
    folder.assert_nothing_left();
}

#[test]
fn flat_names_hold_the_student_and_the_problem() {
    let flat = "the student in each file's name";
    let paths = ["007_张三_sum.py", "007-张三-MAX.py", "008_李四_sum (1).py"];
    assert_layout(paths, ["007-张三", "008_李四"], flat);
    assert_layout(
        ["sum_Ann Lee.py", "max_Ann Lee.py", "sum_bo.py"],
        ["Ann Lee", "bo"],
        flat,
    );
    assert_layout(
        ["hw/1_sum_a.py", "hw/1_max_a.py", "hw/2_sum_b.py"],
        ["1_a", "2_b"],
        flat,
    );
    assert_layout(
        ["张三sum.py", "张三max.py", "李四sum.py"],
        ["张三", "李四"],
        flat,
    );
}

#[test]
fn a_folder_for_each_problem() {
    let layout = "a folder for each problem";
    assert_layout(
        ["sum/ada.py", "max/ada.py", "sum/bo.py"],
        ["ada", "bo"],
        layout,
    );
    let paths = ["hw/sum/ada/main.py", "hw/max/ada_max.py", "hw/sum/bo/a.py"];
    assert_layout(paths, ["ada", "bo"], layout);
}

#[test]
fn folders_around_and_within_students() {
    let layout = "a folder for each student";
    for paths in [
        [
            "hw/hw/ada/sum.py",
            "hw/hw/ada/max/max.py",
            "hw/hw/bo/sum.py",
        ],
        ["ada/ada/sum.py", "ada/ada/max.py", "bo/homework/sum.py"],
        ["ada/day1/sum.py", "ada/day2/max.py", "bo/day1/sum.py"],
        ["ada/sum/main.py", "ada/max/main.py", "bo/sum/main.py"],
    ] {
        assert_layout(paths, ["ada", "bo"], layout);
    }
    let paths = [
        "第1考场/ada/sum.py",
        "第1考场/ada/max.py",
        "第2考场/bo/sum.py",
    ];
    assert_layout(paths, ["ada", "bo"], "a folder for each student, in rooms");
}

#[test]
fn namesakes_in_two_rooms_stay_apart() {
    let Some(folder) = two_problems() else { return };
    let files = [
        ("A/li/sum.py", SUM),
        ("A/bo/sum.py", SUM),
        ("B/li/sum.py", PRODUCT),
        ("B/cy/notes.txt", ""),
    ];
    folder.files("class", &files);
    folder.marks("class sum", &["A/li: 100", "B/li: 50", "bo: 100", "cy: 0"]);
}

#[test]
fn downloads_from_moodle() {
    let students = ["Ann Lee", "李四"];
    for joint in ["_/", "/", "_"] {
        let path = |who: &str, file: &str| format!("{who}_assignsubmission_file{joint}{file}");
        let paths = [
            path("Ann Lee_41", "sum.py"),
            path("Ann Lee_41", "max.py"),
            path("李四_7", "sum.py"),
        ];
        assert_layout(
            paths.each_ref().map(String::as_str),
            students,
            "a download from Moodle",
        );
    }
}

#[test]
fn downloads_from_canvas() {
    let paths = [
        "leeann_41_900_sum-2.py",
        "leeann_41_901_max.py",
        "李四_LATE_7_902_sum.py",
    ];
    assert_layout(paths, ["leeann", "李四"], "a download from Canvas");

    let Some(folder) = two_problems() else { return };
    let files = [
        ("leeann_41_900_main.py", "import adder"),
        ("leeann_41_901_adder-1.py", SUM),
        ("leeann_42_902_hw.py", PRODUCT),
        ("bo_43_text.html", ""),
    ];
    folder.files("class", &files);
    folder.marks(
        "class sum",
        &["leeann (41): 100", "leeann (42): 50", "bo: 0"],
    );
}

#[test]
fn a_zip_for_each_student_and_a_bad_one_stops_nobody() {
    let Some(folder) = two_problems() else { return };
    let ada = zipped(&[
        ("hw/sum.py", SUM.as_bytes()),
        ("__MACOSX/hw/._sum.py", b""),
        ("hw/max.py", MAX.as_bytes()),
    ]);
    let bo = zipped(&[("../sum.py", SUM.as_bytes())]);
    let mut deep = zipped(&[("sum.py", SUM.as_bytes())]);
    for _ in 0..4 {
        deep = zipped(&[("inner.zip", &deep)]);
    }
    let entries = [
        ("ada.zip", &ada[..]),
        ("bo.zip", &bo),
        ("cy.zip", b"PK"),
        ("di.rar", b"Rar!"),
        ("ed.zip", &deep),
    ];
    folder.file("class.zip", zipped(&entries));
    folder
        .marks(
            "class.zip sum max",
            &["ada: 100 100", "bo: 0 0", "cy: 0 0", "di: 0 0", "ed: 0 0"],
        )
        .says("a zip for each student")
        .says("\"program\":\"class.zip/ada.zip/hw/sum.py\"")
        .says("class.zip/cy.zip: ")
        .says("class.zip/di.rar is an archive, but not a zip")
        .says("is nested more than 3 deep");
    folder.assert_nothing_left();
}

/// A zip whose one small entry states this size, so that it uses up the limit without filling a disk.
fn stating(size: u32) -> Vec<u8> {
    let mut zip = zipped(&[("sum.py", SUM.as_bytes())]);
    let directory = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn nested_zips_share_one_limit() {
    let Some(folder) = two_problems() else { return };
    folder
        .file("class/ada.zip", stating(3 << 30))
        .file("class/bo.zip", stating(3 << 30));
    folder
        .run("grade class sum")
        .exits(3)
        .says("JE bo sum: class/bo.zip: with it, the class's zips hold more than")
        .omits("JE ada");
}

#[test]
fn a_lone_source_is_for_the_only_problem() {
    let Some(folder) = two_problems() else { return };
    folder.files("class", &[("ada/main.py", SUM), ("bo/未命名1.py", PRODUCT)]);
    folder.marks("class sum", &["ada: 100", "bo: 50"]);
    folder
        .run(&format!("grade {BOTH}"))
        .exits(2)
        .says("class/ada/main.py is named after no problem");

    // Once someone follows the rule, there was one.
    folder.file("class/cy/sum.py", SUM);
    folder.marks("class sum", &["ada: 100", "bo: 0", "cy: 100"]);

    folder.files("flat", &[("007_张三.py", SUM), ("008_李四.py", PRODUCT)]);
    folder.marks("flat sum", &["007_张三: 100", "008_李四: 50"]);
}

#[test]
fn copies_count_once_and_litter_not_at_all() {
    let Some(folder) = two_problems() else { return };
    let with_crlf = SUM.replace('\n', "\r\n");
    let files = [
        ("ada/sum.py", SUM),
        ("ada/sum/sum.py", &with_crlf),
        ("ada/sum (1).py", SUM),
        ("ada/sum.py.bak", PRODUCT),
        ("ada/sum.exe", ""),
        ("ada/tempCodeRunnerFile.py", ""),
        ("ada/cmake-build-debug/main.c", ""),
        ("bo/sum.py", SUM),
        ("bo/old/sum.py", PRODUCT),
    ];
    folder.files("class", &files);
    let ran = folder.marks("class sum", &["ada: 100", "bo: 100"]);
    let differs =
        "stray file class/bo/old/sum.py: it differs from the file of that name that was judged";
    let report = ran.report();
    assert_eq!(
        report["results"][1]["warnings"],
        serde_json::json!([differs])
    );
    assert!(report["warnings"].is_null() && report["results"][0]["warnings"].is_null());
}

#[test]
fn a_doubt_is_told_in_the_students_row() {
    let Some(folder) = two_problems() else { return };
    let files = [
        ("ada/sum.py", SUM),
        ("bo/sum.py.py", SUM),
        ("cy/sum.py.txt", SUM),
        ("di/sum.exe", ""),
        ("ed/v1/sum.py", SUM),
        ("ed/v2/sum.py", PRODUCT),
        ("fay/smu.py", SUM),
        ("gus/.keep", ""),
    ];
    folder.files("class", &files);
    let ran = folder
        .run("grade class sum --csv marks.csv --html marks.html")
        .exits(0);
    let misnamed =
        "sum: class/bo/sum.py.py is misnamed, so it was not judged; its name should end in sum.py";
    ran.says(&format!("2 bo - 0 {misnamed}"))
        .says("2 cy - 0 sum: class/cy/sum.py.txt is misnamed")
        .says("2 di - 0 sum: class/di/sum.exe is not a source")
        .says("2 ed - 0 sum: 2 candidates (class/ed/v1/sum.py, class/ed/v2/sum.py)")
        .says("2 fay - 0 sum: class/fay/smu.py is named after no problem")
        .says("2 gus - 0\n");
    assert!(folder.read("marks.csv").contains(misnamed));
    assert!(folder.read("marks.html").contains("sum.py.py is misnamed"));

    let flat = [
        ("ada_sum.py", SUM),
        ("ada_sum (1).py", PRODUCT),
        ("bo_sum.py", SUM),
        ("cy_sum.py.py", SUM),
    ];
    folder.files("flat", &flat);
    let ran = folder.marks("flat sum", &["ada: 0", "bo: 100", "cy: 0"]);
    ran.says("2 candidates")
        .says("flat/cy_sum.py.py is misnamed");
}

#[test]
fn a_file_among_other_students_cannot_import_them() {
    let Some(folder) = two_problems() else { return };
    folder.files("class", &[("sum/ada.py", SUM), ("sum/bo.py", "import ada")]);
    folder.marks("class sum", &["ada: 100", "bo: 0"]);
}

#[test]
fn the_chosen_files_are_collected_and_replace_nothing() {
    let Some(folder) = two_problems() else { return };
    folder.files(
        "class",
        &[
            ("ada/SUM.py", SUM),
            ("ada/max/max.py", MAX),
            ("bo/sum.py", PRODUCT),
            ("bo/max.py.py", MAX),
        ],
    );
    let collect = format!("grade {BOTH} --collect out");
    for _ in 0..2 {
        folder
            .run(&collect)
            .exits(0)
            .says("collected: 3 files in out");
    }
    assert_eq!(folder.entries("out/sum"), ["ada.py", "bo.py"]);
    assert_eq!(folder.entries("out/max"), ["ada.py"]);

    folder.file("class/bo/sum.py", SUM);
    folder
        .run(&collect)
        .exits(2)
        .says("bo.py: exists and differs");
    assert_eq!(folder.read("out/sum/bo.py"), PRODUCT);
    folder
        .run("grade class --collect class/out")
        .exits(2)
        .says("lies among the students' files");
}

#[test]
fn outputs_are_handed_in_as_a_folder_or_a_zip() {
    let Some(folder) = two_problems() else { return };
    folder
        .file("cases/sum/problem.toml", "output_only = true")
        .files(
            "class",
            &[
                ("ada/sum/1.out", "3\n"),
                ("ada/sum/2.out", "4\n"),
                ("cy/.keep", ""),
            ],
        )
        .zip("class/bo/sum.zip", &[("1.out", "3\n"), ("2.out", "5\n")]);
    let rows = ["ada: 100", "bo: 50", "cy: 0"];
    folder
        .marks("class sum --feedback pages", &rows)
        .omits("stray");
    assert!(!folder.read("pages/bo.html").contains("Your source"));
}
