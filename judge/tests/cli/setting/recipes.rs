//! Cases that only a recipe holds.

use super::*;

#[test]
fn run_verify_and_grade_make_missing_cases_outside_the_problem() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    let before = folder.entries("sum");
    // The inputs are `10 1`, `20 2` and `30 4`.
    folder
        .file("class/ann/sum.py", "print(22)")
        .json("sum class/ann/sum.py")
        .gives("sample/1:WA secret/1:WA secret/2:AC secret/3:WA");
    folder.json("grade class sum").scores(25.0, 100.0);
    folder.run("verify sum").exits(0).says("4 inputs valid");
    assert_eq!(folder.entries("sum"), before);
}

#[test]
fn a_changed_program_or_a_damaged_cache_never_leaves_a_stale_case() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    folder.run("sum add.py").exits(0);
    for name in folder.entries("../cache/generated") {
        if name.ends_with(".out") {
            folder.file(&format!("../cache/generated/{name}"), "");
        }
    }
    folder.run("sum add.py").exits(0);

    folder
        .file("sum/gen.py", "print(1, 2)")
        .file("three.py", "print(3)")
        .run("sum three.py")
        .exits(0);
    folder
        .file("sum/submissions/accepted/add.py", "print(4)")
        .json("sum three.py")
        .gives("sample/1:AC secret/1:WA secret/2:WA secret/3:WA");
}

#[test]
fn a_stored_input_counts_and_gets_its_missing_output() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    sum_with(RECIPE)
        .file("sum/secret/1.in", "3 0\n")
        .file("sum/secret/2.out", "3\n")
        .file("three.py", "print(3)")
        .json("sum three.py")
        .omits("no input")
        .gives("sample/1:AC secret/1:AC secret/2:WA secret/3:WA");
}

#[test]
fn a_case_that_cannot_be_made_is_the_problems_fault() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    folder.file("sum/gen.py", "print(1000, 1)");
    let told = "cannot make secret/1 (`gen.py 10 100`): the validator rejects its input";
    folder
        .run("sum add.py")
        .exits(3)
        .says(told)
        .says("and 2 more");
    folder.run("verify sum").exits(1).says(told);
    folder.run("sum add.py --case sample/1").exits(0);
}

#[test]
fn a_generator_that_is_seeded_by_chance_or_the_clock_is_refused() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    for number in ["time.time_ns() // 1000", "int(time.time())"] {
        sum_with(RECIPE)
            .file("sum/problem.toml", RECIPE)
            .file("sum/gen.py", format!("import time\nprint({number}, 1)"))
            .run("sum add.py")
            .exits(3)
            .says("the generator is not deterministic");
    }
}

#[test]
fn a_mistaken_recipe_is_refused_with_its_line() {
    let folder = sum_with("");
    for (name, run, count, told) in [
        ("../x", "gen.py {seed}", 2, "`../x` cannot name a case"),
        (
            "a",
            "gen.py {sead}",
            2,
            "`{sead}` is not a known placeholder",
        ),
        ("a", "gen.py 5", 2, "would be the same"),
        ("a", "gen.py {seed}", 0, "`count` must be at least 1"),
        ("a", "gen.py {seed}", 100_001, "100000 cases"),
        ("a", "python3 gen.py", 1, "start it with `gen.py`"),
        ("a", "gen.py > 1.in", 1, "there is no shell"),
        ("a", "gen.cpp", 1, "gen.cpp"),
        ("SECRET", "gen.py", 1, "makes the case SECRET/1 too"),
    ] {
        let table = format!("[[generate]]\nname = '{name}'\nrun = '{run}'\ncount = {count}");
        set_tables(&folder, &format!("{RECIPE}{table}"));
        let ran = folder.run("sum add.py");
        ran.exits(2).says("problem.toml").says(told);
    }
}
