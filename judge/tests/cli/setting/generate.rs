//! `judge generate`

use super::*;

fn contents(folder: &Folder, below: &str) -> Vec<String> {
    let names = folder.entries(below).into_iter();
    let read = |name: String| folder.read(&format!("{below}/{name}"));
    names.map(read).collect()
}

#[test]
fn it_writes_each_input_and_the_references_output() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    folder
        .run("generate sum")
        .exits(0)
        .says("6 written, 0 replaced, 0 up to date");
    let expected = ["10 1\n", "11\n", "20 2\n", "22\n", "30 4\n", "34\n"];
    let written = contents(&folder, "sum/secret");
    let written = written.iter().map(|text| text.replace('\r', ""));
    assert_eq!(written.collect::<Vec<_>>(), expected);
    assert!(
        !folder.entries("sum")[0].starts_with('.'),
        "a draft is left"
    );

    let report = folder.json("generate sum --check").exits(0).report();
    assert_eq!(report["files"][5]["status"], "unchanged");
}

#[test]
fn neither_the_number_of_jobs_nor_a_new_case_changes_a_case() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let recipe = "[[generate]]\nname = 'secret'\nrun = 'gen.py {seed} 1000'\ncount = ";
    let one = sum_with(&format!("{recipe}4"));
    one.run("generate sum -j1").exits(0);
    let earlier = "[[generate]]\nname = 'edge'\nrun = 'gen.py {seed} 1'\n";
    let other = sum_with(&format!("{earlier}{recipe}5"));
    other.run("generate sum -j3").exits(0);

    let mut cases = contents(&one, "sum/secret");
    assert_eq!(cases, contents(&other, "sum/secret")[..8]);
    assert_eq!(other.read("sum/edge.in").trim(), "0 0");
    cases.sort();
    cases.dedup();
    assert_eq!(cases.len(), 8, "each case has a seed of its own");
}

#[test]
fn only_what_changed_is_made_again() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let write = |name: &str, letter: char, body: &str| {
        let log = format!(
            "fputc('{letter}', fopen({:?}, \"a\"));",
            folder.path("runs")
        );
        let source =
            format!("#include <stdio.h>\nint main(int count, char **v) {{ {log} {body} }}");
        folder.file(&format!("sum/{name}.c"), source);
    };
    let runs_with = |count: usize| {
        let settings = "validator = 'valid.c'\nreference = 'ref.c'\n\
            [[generate]]\nname = 'secret'\nrun = 'gen.c {index}'\ncount = ";
        folder.file("sum/problem.toml", format!("{settings}{count}"));
        folder
            .file("runs", "")
            .run("generate sum --no-sandbox -j1")
            .exits(0);
        folder.read("runs")
    };
    // How many runs are repeated depends on how long each took.
    let with_one_repeat =
        |runs: String| format!("{}g", runs.strip_suffix('g').unwrap().trim_end_matches('g'));
    write("gen", 'g', "puts(v[1]);");
    write("valid", 'v', "");
    write("ref", 'r', "puts(\"1\");");

    // The last run of the generator shows that it is deterministic.
    assert_eq!(with_one_repeat(runs_with(3)), "gvrgvrgvrg");
    assert_eq!(runs_with(3), "");
    assert_eq!(runs_with(4), "gvrg");
    write("ref", 'R', "puts(\"1\");");
    assert_eq!(runs_with(4), "RRRR");
    write("gen", 'G', "puts(v[1]);");
    let runs = runs_with(4);
    assert!(
        (5..=8).contains(&runs.len()) && runs.chars().all(|it| it == 'G'),
        "{runs}"
    );
}

#[test]
fn a_file_that_is_not_its_own_is_never_replaced() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    folder.file("sum/secret/1.in", "mine");
    folder
        .run("generate sum")
        .exits(1)
        .says("1.in was not generated and differs")
        .says("4 written");

    folder.file("sum/secret/2.out", "edited");
    folder.file("sum/gen.py", "print(5, 5)");
    let before = contents(&folder, "sum/secret");
    folder
        .run("generate sum")
        .exits(1)
        .says("2.out was edited since it was generated")
        .says("0 written, 2 replaced");
    let after = contents(&folder, "sum/secret");
    assert_eq!(before[..3], after[..3]);
    assert_eq!(after[4].trim(), "10");
}

#[test]
fn check_fails_on_a_stored_file_that_differs_and_writes_nothing() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    let before = folder.entries("sum");
    folder.run("generate sum --check").exits(0);
    assert_eq!(folder.entries("sum"), before);

    folder.run("generate sum").exits(0);
    let stored = contents(&folder, "sum/secret");
    set_tables(&folder, &RECIPE.replace("100", "25"));
    folder
        .run("generate sum --check")
        .exits(1)
        .says("3.in differs from what would be generated")
        .says("1 fault found");
    folder
        .run("verify sum")
        .says("new ones were used in their place: sum/secret/3.in");
    assert_eq!(contents(&folder, "sum/secret"), stored);
}

#[test]
fn what_no_recipe_makes_any_more_goes_only_when_asked_and_unedited() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with(RECIPE);
    folder.run("generate sum").exits(0);
    set_tables(&folder, &RECIPE.replace("count = 3", "count = 1"));
    folder.file("sum/secret/2.in", "11 11\n");

    let told = "no generator command makes these any more";
    folder.run("generate sum --check").exits(1).says(told);
    folder.run("generate sum").exits(0).says(told);
    assert_eq!(folder.entries("sum/secret").len(), 6);
    folder.run("generate sum --prune").exits(0).says("removed");
    let left = ["1.in", "1.out", "2.in", "2.out"];
    assert_eq!(folder.entries("sum/secret"), left);
}

#[test]
fn an_input_outside_its_subtasks_bounds_is_not_written() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let subtask = "[[subtask]]\nname = 'small'\ncases = ['secret']\nvalidator_args = ['25']";
    let folder = sum_with(&format!("{RECIPE}{subtask}"));
    folder
        .run("generate sum")
        .exits(3)
        .says("cannot make secret/3 (`gen.py 30 100`)")
        .says("subtask small")
        .says("a number is not below 25");
    let written = ["1.in", "1.out", "2.in", "2.out"];
    assert_eq!(folder.entries("sum/secret"), written);
}

#[test]
fn without_a_reference_an_input_never_changes_under_its_output() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = sum_with("");
    folder.run("generate sum").exits(2).says("[[generate]]");
    folder.file("sum/problem.toml", RECIPE);
    folder.run("generate sum").exits(0).says("`reference`");
    folder.run("answer sum --source add.py").exits(0);

    let before = contents(&folder, "sum/secret");
    folder.file("sum/gen.py", "print(5, 5)");
    let ran = folder.run("generate sum");
    ran.exits(1).says("would no longer fit it");
    assert_eq!(contents(&folder, "sum/secret"), before);
}
