//! What a contestant does between the samples and submitting.

use crate::support::*;

const BOUNDS: &str = "--constraints '1 ≤ n ≤ 2·10^5, 1 ≤ a_i ≤ 10^9'";

fn adding_up(size: usize, sum: &str) -> Folder {
    let folder = Folder::new();
    let source = format!(
        "#include <stdio.h>\nint a[{size}];\nint main(void) {{ int n; {sum} s = 0; scanf(\"%d\", &n);\n\
         for (int i = 0; i < n; i++) {{ scanf(\"%d\", &a[i]); s += a[i]; }}\nprintf(\"%lld\\n\", (long long)s); }}"
    );
    folder
        .case("p/1", "3\n1 2 3\n", "6\n")
        .case("p/2", "5\n4 1 9 9 2\n", "25\n")
        .file("a.c", source);
    folder
}

#[test]
fn thorough_finds_what_only_the_largest_inputs_show() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let thorough = format!("p a.c --thorough {BOUNDS}");
    adding_up(100_005, "long long")
        .run(&thorough)
        .exits(1)
        .says("a.c:4: an index is")
        .omits("2 problems");
    adding_up(200_005, "int")
        .run(&thorough)
        .exits(1)
        .says("a.c:4")
        .says("the largest inputs: FAILED");

    let right = adding_up(200_005, "long long");
    right
        .run("p a.c --thorough")
        .exits(0)
        .says("give the statement's bounds");
    right
        .run(&thorough)
        .exits(0)
        .says("the largest inputs: passed");
    right
        .run("p a.c --thorough")
        .exits(0)
        .says("the largest inputs: passed");
}

#[test]
fn thorough_fails_no_program_on_an_input_that_may_break_a_constraint() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let constraints = "1 ≤ n ≤ 1000, 1 ≤ a_i ≤ 10^9. The answer fits in 32 bits";
    let ran =
        adding_up(1000, "int").run(&format!("p a.c --thorough --constraints '{constraints}'"));
    ran.exits(0)
        .says("the answer fits in 32 bits")
        .says("not settled");
}

#[test]
fn thorough_stress_tests_against_a_brute_force_beside_the_source() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = adding_up(9, "int");
    folder
        .file(
            "b.py",
            "n = int(input())\nprint(sum(map(int, input().split())) if n > 1 else 0)",
        )
        .file("brute.py", "input()\nprint(sum(map(int, input().split())))");
    let ran = folder.run("p b.py --thorough --constraints '1 <= n <= 9, 1 <= a[i] <= 9'");
    ran.exits(1).says("the stress test: FAILED");
}

#[test]
fn the_reference_chooses_between_formats_that_fit_the_sample() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let reading = "n, m = map(int, input().split())\na = list(map(int, input().split()))\nb = list(map(int, input().split()))\n";
    let folder = Folder::new();
    folder
        .case("p/1", "2 2\n50 70\n90 40\n", "110\n")
        .file("brute.py", format!("{reading}print(a[n - 1] + b[m - 1])"))
        .file("a.py", format!("{reading}print(a[n - 1] + b[n - 1])"));
    let ran = folder.run("stress p a.py --reference brute.py --seed 1");
    ran.exits(1).says("a[n]").says("b[m]");
}

#[test]
fn a_fix_is_suggested_from_the_cases_beside_a_source() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file(
            "a.py",
            "k = int(input())\nprint(sum(int(x) > k for x in input().split()))",
        )
        .case("1", "5\n5 6 1\n", "2\n")
        .case("2", "2\n2 2 2 9\n", "4\n")
        .case("3", "7\n1 3\n", "0\n")
        .case("4", "30\n10 30 50 20 40\n", "3\n")
        .file("unanswered.in", "1\n1\n");
    folder.suggest("a.py").exits(1).says("int(x) >= k");
}

#[test]
fn the_wrong_test_of_several_is_named_and_run_alone() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.case("p/1", "4\n2\n1 2\n3\n4 4 9\n1\n4\n2\n7 8\n", "2\n2\n1\n2\n");
    let each = "seen = set()\nfor _ in range(int(input())):\n    input(); a = input().split()\n";
    folder.file("all.py", format!("{each}    print(len(a))"));
    folder.file(
        "kept.py",
        format!("{each}    print(len(set(a) - seen)); seen |= set(a)"),
    );
    folder
        .run("p all.py")
        .says("test 2 of 4 is wrong")
        .omits("left over");
    let report = folder.json("p kept.py").report();
    let test = &report["results"][0]["cases"][0]["details"]["test"];
    assert_eq!(
        (&test["index"], &test["passes_alone"]),
        (&3.into(), &true.into())
    );
    assert_eq!(test["input"], serde_json::json!(["1", "4"]));

    folder
        .case("sum/1", "3\n1\n2\n3\n", "6\n")
        .file("zero.py", "print(0)");
    folder.run("sum zero.py").exits(1).omits("of 3 is wrong");
}

#[test]
fn a_stored_case_is_tried_and_a_checker_is_named_by_a_flag() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .case("p/1", "1 2\n", "3\n")
        .case("p/2", "2 2\n", "4\n")
        .file("any.py", "");
    folder.file(
        "a.py",
        "import sys\nfor i in range(5000): print('step', i, file=sys.stderr)\nprint(3)",
    );
    assert_eq!(
        folder
            .run("try p a.py --case 1")
            .exits(0)
            .text()
            .matches("step ")
            .count(),
        5000
    );
    folder.run("try p a.py --case 2").exits(1);
    folder
        .run("try p a.py --case '*'")
        .exits(2)
        .says("several cases");
    folder.run("p a.py --checker any.py").exits(0);
    folder
        .run("p a.py --checker ncmp")
        .exits(1)
        .says("--checker ncmp");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_can_be_as_small_as_another_judges() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let source = "int main(void) { volatile char a[20 << 20]; for (int i = 0; i < 20 << 20; i += 999) a[i] = 0; return a[0]; }";
    folder.case("p/1", "", "").file("a.c", source);
    folder.run("p a.c").exits(0);
    folder
        .run("p a.c --stack-limit 8MiB --no-diagnose")
        .exits(1)
        .says("RE p 1");
    folder.file("p/problem.toml", "stack_limit = 8");
    folder.run("p a.c --no-diagnose").exits(1).says("RE p 1");
}

#[test]
fn constraints_stay_with_a_problem_that_has_settings() {
    let folder = adding_up(9, "int");
    folder.file("p/problem.toml", "# mine\ntime_limit = '1s'\n");
    folder.run("try p --largest --constraints '1 ≤ n ≤ 7, 3 ≥ a_i' -- cat");
    folder
        .run("try p --largest --constraints '1 ≤ n ≤ 7, a_i ≤ 30' -- cat")
        .exits(0);
    assert_eq!(
        folder.read("p/problem.toml"),
        "# mine\ntime_limit = '1s'\nconstraints = \"1 ≤ n ≤ 7, a_i ≤ 30\"\n"
    );
    folder.run("try p --largest -- cat").says("a[n]:1..30");
}

#[test]
fn a_source_named_from_outside_has_the_settings_beside_it() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    for (name, value) in [("B", 3), ("C", 4)] {
        folder
            .case(&format!("{name}/test/1"), "\n", format!("{value}\n"))
            .file(
                &format!("{name}/judge.toml"),
                format!("language.c.flags = ['-DVALUE={value}']"),
            )
            .file(
                &format!("{name}/a.c"),
                "#include <stdio.h>\nint main(void) { printf(\"%d\", VALUE); }",
            );
        folder.run(&format!("{name}/a.c")).exits(0);
    }
    folder.run("B/a.c C/a.c").exits(2).says("one at a time");
}

#[test]
fn skeletons_work_as_they_come_and_replace_nothing() {
    if !can_sandbox(&["g++", "python3", "rustc"]) {
        return;
    }
    let guesser = "n = 1\nwhile print(n, flush=True) or input() != '=': n += 1";
    for (language, extension) in [("cpp", "cpp"), ("python", "py"), ("rust", "rs")] {
        let folder = Folder::new();
        folder
            .case("p/1", "1\n7\n", "7\n")
            .case("game/1", "5\n", "")
            .file("first.py", "input(); print(input().split()[0])")
            .file("guess.py", guesser);
        let add = |what: &str| folder.run(&format!("new {what} --language {language}"));
        for what in [
            "p --add checker",
            "p --add generator",
            "p --add brute",
            "game --add interactor",
        ] {
            add(what).exits(0);
        }
        folder.run("p first.py").exits(0);
        folder.run("p --no-diagnose -- echo 8").exits(1).says("WA");
        folder.run("game guess.py").exits(0);
        folder
            .run("game --no-diagnose -- echo 4")
            .exits(1)
            .says("WA");
        folder.run("stress p first.py").says("not written yet");

        folder.file(&format!("p/checker.{extension}"), "mine");
        add("p --add checker")
            .exits(2)
            .says("already has a `checker`");
        assert_eq!(folder.read(&format!("p/checker.{extension}")), "mine");
    }
}

#[test]
fn thorough_tries_a_tree_that_is_a_path() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let source = "n = int(input()); below = [[] for _ in range(n + 1)]\n\
                  for _ in range(n - 1): u, v = sorted(map(int, input().split())); below[u].append(v)\n\
                  def height(u): return 1 + max(map(height, below[u]), default=0)\nprint(height(1))";
    folder
        .case("p/1", "4\n1 2\n1 3\n3 4\n", "3\n")
        .file("a.py", source);
    folder
        .run("p a.py --thorough --constraints '2 ≤ n ≤ 5000, 1 ≤ u_i, v_i ≤ n. The edges form a tree'")
        .exits(1)
        .says("the recursion of `height`");
}
