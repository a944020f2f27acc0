//! `init`, `new`, help and completions.

use crate::support::*;
use crate::workspace::with_problems;

/// The entries of `solutions`, and then those of `cases`.
fn problem_entries(folder: &Folder) -> Vec<String> {
    let mut entries = [folder.entries("solutions"), folder.entries("cases")].concat();
    entries.retain(|name| ![".gitkeep", ".empty"].contains(&name.as_str()));
    entries
}

#[test]
fn a_new_problem_builds_and_waits_for_cases() {
    let folder = with_problems(&[]);
    folder.run("").exits(2).says("judge new NAME");
    folder.tool("cargo", &["metadata", "--no-deps", "--format-version=1"]);
    for name in ["echo", "九宫"] {
        folder.run(&format!("new {name}")).exits(0);
        folder.run(name).exits(2).says("has no cases");
        folder
            .case(&format!("cases/{name}/sample/1"), "7\n", "7\n")
            .run(name)
            .exits(0);
    }
}

#[test]
fn what_was_created_is_told_on_stdout_in_the_chosen_language() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("init").exits(0).stdout,
        "created a workspace in .\nnext, in that folder: `judge new NAME` or `judge listen`\n"
    );

    let ran = Ran::of(folder.judge("new a").env("JUDGE_LOCALE", "zh"));
    let ran = ran.exits(0).says("已创建 solutions/a 和 cases/a");
    assert_eq!(ran.stderr, "");
}

#[test]
fn nothing_is_overwritten() {
    let folder = with_problems(&["a-b"]);
    let state = || {
        let texts = ["Cargo.toml", "solutions/a-b/src/main.rs"].map(|name| folder.read(name));
        (texts, folder.entries(""))
    };
    let before = state();
    for command in ["init", "new a-b", "new A_B"] {
        folder.run(command).exits(2).says("exists already");
    }
    assert_eq!(state(), before);

    folder
        .file("cases/waiting/problem.toml", "# mine")
        .run("new waiting")
        .exits(0);
    assert_eq!(folder.read("cases/waiting/problem.toml"), "# mine");
}

#[test]
fn names_that_cargo_or_a_file_system_would_not_take_are_rejected() {
    let folder = with_problems(&[]);
    for name in [
        "1a",
        "a b",
        "../a",
        "a/b",
        "a.b",
        "",
        "fn",
        "deps",
        "CON",
        "com1",
        &"a".repeat(300),
    ] {
        folder
            .run(&format!("new '{name}'"))
            .exits(2)
            .says("cannot be a problem's name");
    }
    assert_eq!(problem_entries(&folder), [""; 0]);
    Folder::new().run("new a").exits(2).says("judge init");
}

#[test]
fn the_template_can_be_replaced_and_a_broken_one_leaves_no_trace() {
    let folder = with_problems(&[]);
    folder
        .file(".judge/template/src/main.rs", "// {{name}}\nfn main() {}")
        .run("new a")
        .exits(0);
    assert_eq!(folder.read("solutions/a/src/main.rs"), "// a\nfn main() {}");

    for (manifest, fault) in [
        ("[package", "must be valid TOML with name = \"{{name}}\""),
        (
            "[package]\nname = \"{{name}}\"\nedition = \"1999\"",
            "Cargo.toml does not suit this workspace",
        ),
    ] {
        folder.file(".judge/template/Cargo.toml", manifest);
        folder.run("new b").exits(2).says("Cargo.toml").says(fault);
        assert_eq!(problem_entries(&folder), ["a", "a"]);
    }
}

/// The names under "Commands:" in `judge --help`.
fn listed_commands(help: &str) -> Vec<&str> {
    let (_, list) = help.split_once("Commands:\n").unwrap();
    list.lines()
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect()
}

#[test]
fn every_command_has_an_example_and_completes() {
    let folder = Folder::new();
    let help = folder.run("--help").exits(0).stdout;
    let completions = folder.run("completions bash").exits(0).stdout;
    let commands = listed_commands(&help);
    assert_eq!(commands.len(), 17);

    for command in commands {
        assert!(
            completions.contains(&format!("judge,{command})")),
            "{command}"
        );
        let help = folder.run(&format!("{command} --help")).exits(0).stdout;
        let example = help
            .lines()
            .find_map(|line| line.strip_prefix("  judge "))
            .unwrap_or_else(|| panic!("{help}"));
        let without_redirection = example.split(" > ").next().unwrap();
        // With `--help` after it, the example's flags are parsed and nothing is run.
        folder
            .run(&format!("{without_redirection} --help"))
            .exits(0);
    }
}
