//! Finding wrong programs that the cases accept.

use crate::support::{Folder, can_sandbox};

/// The ways to pick two of `n`, which for 0 is printed as "none".
const PAIRS_C: &str = "#include <stdio.h>\nint main(void) {\n    int n; scanf(\"%d\", &n);\n    if (n == 0) return !puts(\"none\");\n    printf(\"%lld\\n\", 1LL * n * (n - 1) / 2 + 0LL);\n}\n";
const PAIRS_PY: &str =
    "n = int(input())\nif n == 0:\n    print('none')\nelse:\n    print(n * (n - 1) // 2)\n";
const VALIDATOR: &str = "import sys\nmost = int(sys.argv[1]) if sys.argv[1:] else 100000\nsys.exit(not 0 <= int(input()) <= most)\n";

#[test]
fn saved_cases_defeat_what_was_exposed_and_join_the_subtasks_that_allow_them() {
    if !can_sandbox(&["gcc", "python3"]) {
        return;
    }
    let folder = Folder::new();
    let settings = "shape = 'n:0..1e5'\nvalidator = 'valid.py'\n\n# Keep me.\n[[subtask]]\nname = 'small'\ncases = ['1']\nscore = 30\nvalidator_args = ['10']\n\n[[subtask]]\nname = 'all'\ncases = ['1', '2']\nscore = 70\n";
    folder
        .case("p/1", "4\n", "6\n")
        .case("p/2", "100\n", "4950\n")
        .file("p/problem.toml", settings)
        .file("p/valid.py", VALIDATOR)
        .file("p/submissions/accepted/pairs.c", PAIRS_C)
        .file("narrow.c", PAIRS_C.replace("1LL", "1"));
    folder.json("p narrow.c").gives("1:AC 2:AC");

    let report = folder
        .json("harden p --seed 1 --budget 10min --save")
        .exits(1)
        .report();
    let mutants = report["mutants"].as_array().unwrap();
    let has = |kind: &str, line: u64| {
        mutants
            .iter()
            .any(|it| it["kind"] == kind && it["line"] == line)
    };
    assert!(
        has("narrower-type", 5) && has("dropped-case", 4),
        "{report}"
    );
    let mut homes = Vec::new();
    for input in report["inputs"].as_array().unwrap() {
        let n: u64 = input["text"].as_str().unwrap().trim().parse().unwrap();
        homes.push((n > 10, input["subtasks"].to_string()));
    }
    homes.sort();
    let expected = [(false, r#"["small","all"]"#), (true, r#"["all"]"#)];
    assert_eq!(
        homes,
        expected.map(|(is_large, names)| (is_large, names.to_owned()))
    );

    assert!(folder.read("p/problem.toml").contains("# Keep me."));
    folder.json("p narrow.c --no-diagnose").scores(30.0, 100.0);
    folder.run("verify p").exits(0);
}

#[test]
fn strong_cases_leave_nothing_to_report() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .case("p/1", "4\n", "6\n")
        .file("p/problem.toml", "shape = 'n:0..50'")
        .file("a.py", PAIRS_PY);
    let weak = folder.run("harden p --source a.py --seed 1").exits(1);
    weak.says("a.py:2: with a special case dropped")
        .says("+ if False:");
    folder.case("p/2", "0\n", "none\n");
    folder
        .run("harden p --source a.py")
        .exits(0)
        .says("0 exposed");
}

#[test]
fn it_needs_a_right_solution_and_a_way_to_know_valid_inputs() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.file("a.py", "print(3)");
    folder
        .run("harden sum --source a.py")
        .exits(2)
        .says("`validator` or a `shape`");
    folder.file("sum/problem.toml", "shape = 'a:-10..10 b:-10..10'");
    folder
        .run("harden sum")
        .exits(2)
        .says("name one with --source");
    folder
        .run("harden sum --source a.py")
        .exits(2)
        .says("a.py gets WA as it is");
}

/// Doubles a number, with `more` above its `main`.
fn doubling(more: &str, last_step: &str) -> Folder {
    let folder = Folder::new();
    let main = format!(
        "int main() {{\n    long long n;\n    std::cin >> n;\n    if (n < -5000000000) return n;\n    std::cout << n + n{last_step};\n}}\n"
    );
    folder.case("p/1", "4\n", "8\n").file(
        "a.cpp",
        format!("#include <cstdlib>\n#include <iostream>\n{more}\n{main}"),
    );
    folder
}

fn exposed_lines(report: &serde_json::Value) -> Vec<&str> {
    let mutants = report["mutants"].as_array().unwrap();
    Vec::from_iter(mutants.iter().map(|it| it["after"].as_str().unwrap()))
}

const HARDEN: &str = "harden p --source a.cpp --seed 1 --budget 10min";

#[test]
fn a_narrower_local_is_exposed_and_code_that_nothing_calls_is_not_counted() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let unused = "template <class T> T step(T a) { double b = a; if (b < 3) b += 2; return b; }";
    let [bare, with_unused] = ["", unused].map(|more| {
        let folder = doubling(more, "");
        folder.file("p/problem.toml", "shape = 'n:1..1e12'");
        folder.json(HARDEN).exits(1).report()
    });
    assert_eq!(exposed_lines(&with_unused), ["int n;"]);
    assert_eq!(with_unused["tried"], bare["tried"]);
}

#[test]
fn a_mutant_that_the_shared_build_cannot_hold_is_still_tried() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let more = "constexpr int most() { return 25 + 25; }\nconstexpr int MOST = most();";
    let folder = doubling(more, " + (n > MOST)");
    folder.file("p/problem.toml", "shape = 'n:1..50'");
    let report = folder.json(HARDEN).exits(1).report();
    let is_in_constant = |line: &&str| line.contains("25 + 24");
    assert!(
        exposed_lines(&report).iter().any(is_in_constant),
        "{report}"
    );
}

#[test]
fn a_failure_of_the_shared_build_alone_exposes_nothing() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let folder = doubling("", " + (n != 4 && std::getenv(\"JUDGE_EDIT\"))");
    folder.file("p/problem.toml", "shape = 'n:1..50'");
    let report = folder.json(HARDEN).exits(0).report();
    assert!(report["undecided"].as_u64().unwrap() >= 3, "{report}");
}

#[cfg(unix)]
#[test]
fn an_input_is_validated_once_for_all_mutants() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let folder = doubling("", "");
    let seen = folder.path("seen");
    folder
        .file("p/problem.toml", "shape = 'n:1..50'\nvalidator = 'valid'")
        .script("p/valid", &format!("cat >> '{}'", seen.display()));
    let report = folder
        .json(&format!("{HARDEN} --no-sandbox -j 1"))
        .exits(0)
        .report();
    assert!(report["undecided"].as_u64().unwrap() >= 3, "{report}");
    let inputs = folder.read("seen").lines().count();
    assert!((20..=50).contains(&inputs), "{inputs}");
}

#[test]
fn a_type_narrowed_everywhere_is_not_told_as_one_line() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    doubling("long long unused;", "")
        .file("p/problem.toml", "shape = 'n:1..1e12'")
        .run(HARDEN)
        .exits(1)
        .says("+ int unused;\n This change is made in all 2 places at once.");
}

#[test]
fn a_contestants_template_does_not_cost_each_mutant_a_build() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let template = "#define INT(n) int n; std::cin >> n\n\
                    constexpr int ten(int n) { return n ? 10 * ten(n - 1) : 1; }";
    let steps = "    n += 2;\n    n -= 2;\n".repeat(10);
    let source = format!(
        "#include <iostream>\n{template}\nint main() {{\n    INT(n);\n{steps}    std::cout << n * ten(1);\n}}\n"
    );
    let folder = Folder::new();
    folder
        .case("p/1", "4\n", "40\n")
        .file("p/problem.toml", "shape = 'n:1..50'")
        .file("a.cpp", source);
    let report = folder.json(HARDEN).exits(0).report();
    assert!(report["defeated"].as_u64().unwrap() > 40, "{report}");
    let builds = std::fs::read_dir(folder.outer("cache/builds")).unwrap();
    let programs = builds.filter(|it| it.as_ref().unwrap().path().join("files/main").exists());
    assert!((2..10).contains(&programs.count()));
}
