//! However a class's submissions are mixed, each source is judged or named in its student's row.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::*;

/// `@` is the student's name, `#` a number of theirs, and `%` the problem.
const WAYS_TO_HAND_IN: [&str; 10] = [
    "@/%.sh",
    "@/%/%.sh",
    "@/%/main.sh",
    "@/homework/% (1).sh",
    "@_%.sh",
    "%_@.sh",
    "%/@.sh",
    "@_#_assignsubmission_file/%.sh",
    "room2/@/%.sh",
    "@.zip",
];
const FURTHER_FILES: [&str; 2] = ["old.sh", "backup/sum.sh"];
const STUDENTS: [&str; 6] = ["alice", "bruno", "chenxi", "dmitri", "emeka", "fatima"];

#[test]
fn every_source_is_judged_or_named_in_its_row() {
    for seed in 0..40 {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut below = |count: usize| random.next_u32() as usize % count;
        let folder = Folder::new();
        folder.file("judge.toml", crate::verify::SHELL);
        folder
            .case("cases/sum/1", "", "")
            .case("cases/max/1", "", "");

        // Most classes have one usual way, from which a few depart.
        let usual = WAYS_TO_HAND_IN[below(WAYS_TO_HAND_IN.len())];
        let mut sources = Vec::new();
        for (number, student) in STUDENTS.into_iter().enumerate() {
            let way = [usual, WAYS_TO_HAND_IN[below(WAYS_TO_HAND_IN.len())]][below(2)];
            let way = way
                .replace('@', student)
                .replace('#', &format!("4{number}"));
            if way.ends_with(".zip") {
                folder.zip(&format!("class/{way}"), &[("sum.sh", ""), ("max.sh", "#")]);
                sources.extend(["sum.sh", "max.sh"].map(|name| (student, format!("{way}/{name}"))));
                continue;
            }
            let mut paths = Vec::from(["sum", "max"].map(|problem| way.replace('%', problem)));
            if way.starts_with(&format!("{student}/")) && below(2) == 0 {
                paths.push(format!("{student}/{}", FURTHER_FILES[below(2)]));
            }
            for path in paths {
                folder.file(&format!("class/{path}"), format!("# {}", sources.len()));
                sources.push((student, path));
            }
        }

        let ran = folder.json("grade class --no-sandbox");
        let report = ran.report();
        for (student, path) in &sources {
            let results = report["results"].as_array().unwrap().iter();
            let mut own =
                results.filter(|result| result["student"].as_str().unwrap().contains(student));
            let is_told = own.any(|result| result.to_string().contains(path));
            assert!(
                is_told,
                "seed {seed}: {path} of {sources:#?}\n{}",
                folder.run("grade class --no-sandbox").text()
            );
        }
    }
}
