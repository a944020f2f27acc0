//! Stress testing without a generator, and the shape of inputs.

use crate::support::{Folder, can_sandbox};

/// Prints the largest of `n` numbers. `BEST` is where it starts, and `TYPE` what it holds them in.
const LARGEST: &str = "#include <stdio.h>\nint main(void) { int n; long long x; TYPE best = BEST; scanf(\"%d\", &n);\nwhile (n-- && scanf(\"%lld\", &x)) if (x > best) best = x;\nprintf(\"%lld\\n\", (long long)best); }\n";
/// Sums of ranges, with updates. `KEEP` remembers the new value.
const RANGES: &str = "#include <stdio.h>\nlong a[2000], d[2000];\nint main(void) { int n, q, o, l, r; scanf(\"%d %d\", &n, &q);\nfor (int i = 1; i <= n; i++) scanf(\"%ld\", a + i), d[i] = a[i];\nwhile (q--) { if (scanf(\"%d %d %d\", &o, &l, &r) != 3) return 1;\nif (o == 1) { d[l] += r - a[l]; KEEP; } else { long s = 0; while (l <= r) s += d[l++]; printf(\"%ld\\n\", s); } } }\n";
const RANGES_GENERATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[c - 1]) + atoi(v[1])); puts(\"6 5\");\nfor (int i = 0; i < 6; i++) printf(\"%d%c\", rand() % 100 + 1, i < 5 ? ' ' : '\\n');\nfor (int q = 5; q--;) { int l = rand() % 6 + 1; if (rand() % 2) printf(\"1 %d %d\\n\", l, rand() % 100 + 1); else printf(\"2 %d %d\\n\", l, l + rand() % (7 - l)); } }\n";

fn largest(kind: &str, best: &str) -> String {
    LARGEST.replace("TYPE", kind).replace("BEST", best)
}

fn with_largest(sample: &str, answer: &str) -> Option<Folder> {
    let folder = Folder::new();
    folder
        .case("test/1", sample, answer)
        .file("right.c", largest("long long", "-2000000000"))
        .file("from_zero.c", largest("long long", "0"))
        .file("narrow.c", largest("short", "-30000"));
    can_sandbox(&["gcc"]).then_some(folder)
}

#[test]
fn samples_and_a_reference_are_enough() {
    let Some(folder) = with_largest("4\n7 -2 7 3\n", "7\n") else {
        return;
    };
    let search = "stress from_zero.c --reference right.c --seed 1";
    folder
        .run(search)
        .exits(1)
        .says("n:1..4\na[n]:-2..7\n")
        .omits("goes beyond");

    let reports = [1, 4].map(|jobs| folder.json(&format!("{search} -j {jobs}")).report());
    assert_eq!(reports[0]["input"], "1\n-1\n");
    for field in ["runs", "original_input"] {
        assert_eq!(reports[0][field], reports[1][field]);
    }
    let sound = folder.run("stress right.c --reference right.c --runs 100");
    sound.exits(0).says("no counterexample in 100 runs");
}

#[test]
fn a_counterexample_beyond_the_samples_is_flagged_unless_the_shape_is_saved() {
    let Some(folder) = with_largest("4\n7 2 7 3\n", "7\n") else {
        return;
    };
    let search = "stress test narrow.c --reference right.c --seed 1 --no-diagnose";
    folder
        .run(search)
        .exits(1)
        .says("goes beyond what the cases show (line 2: 32768 is outside");

    folder.file(
        "test/problem.toml",
        "shape = '''\nn:1..50\na[n]:1..3e4\n'''\n",
    );
    folder
        .run(&format!("{search} --runs 200"))
        .exits(0)
        .omits("guessed");
    folder.file(
        "test/problem.toml",
        "shape = '''\nn:1..50\na[n]:1..1e9\n'''\n",
    );
    folder.run(search).exits(1).omits("goes beyond");
}

#[test]
fn what_a_generator_makes_is_shrunk_only_to_well_formed_inputs() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file("p/problem.toml", "")
        .file("gen.c", RANGES_GENERATOR)
        .file("forgets.c", RANGES.replace("KEEP", ""))
        .file("right.c", RANGES.replace("KEEP", "a[l] = r"))
        // It takes whatever it is given, as a brute force does.
        .file(
            "lenient.c",
            RANGES.replace("KEEP", "a[l] = r").replace("return 1", ""),
        );
    let search = "stress p forgets.c --generator gen.c --reference lenient.c --seed 3 --save";
    let report = folder.json(search).exits(1).report();
    assert!(
        report["input"].as_str().unwrap().starts_with("1 3\n"),
        "{report}"
    );
    folder.json("p right.c").gives("stress-1:AC");
    folder
        .json("p forgets.c --no-diagnose")
        .gives("stress-1:WA");
}

#[test]
fn a_generator_takes_its_own_arguments_and_is_warned_of_if_it_repeats_itself() {
    let Some(folder) = with_largest("1\n1\n", "1\n") else {
        return;
    };
    let prints = |what: &str| {
        format!(
            "#include <stdio.h>\nint main(int c, char **v) {{ printf(\"1\\n%s\\n\", {what}); }}"
        )
    };
    folder
        .file("echo.c", prints("v[1]"))
        .file("last.c", prints("v[c - 1]"));
    let search = "stress from_zero.c --reference right.c --runs 30";

    let found = folder.json(&format!("{search} --generator 'echo.c -{{seed}}'"));
    assert!(
        found.exits(1).report()["original_input"]
            .as_str()
            .unwrap()
            .starts_with("1\n-")
    );
    folder
        .run(&format!("{search} --generator 'last.c 5'"))
        .exits(0)
        .omits("only");
    let repeated = folder.run(&format!("{search} --generator 'echo.c 5'"));
    repeated
        .exits(0)
        .says("made only 1 different input in 30 runs");
}

#[test]
fn without_a_reference_undefined_behaviour_is_still_found() {
    let Some(folder) = with_largest("4\n7 2 7 3\n", "7\n") else {
        return;
    };
    folder.file(
        "squares.c",
        LARGEST
            .replace("TYPE", "int")
            .replace("BEST", "0")
            .replace("(long long)best", "0LL + best * best"),
    );
    let found = folder.run("stress squares.c --seed 1").exits(1);
    found
        .says("RE")
        .says("there is no reference")
        .says("squares.c:4: `best * best` overflows");
    folder
        .run("stress right.c --runs 50")
        .exits(0)
        .says("there is no reference");
}

#[test]
fn where_no_shape_fits_the_samples_are_edited_under_a_validator() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let counts = |what: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n = 0, c; while ((c = getchar()) > 0) n += {what}; printf(\"%d\\n\", n); }}"
        )
    };
    folder
        .case("test/1", "to be or 0\nto be\n", "2\n")
        .case("test/2", "so\nbe it\n", "2\n")
        .file("lines.c", counts("c == 10"))
        .file("two.c", counts("n < 2 && c == 10"))
        .file(
            "valid.c",
            "#include <stdio.h>\nint main(void) { return getchar() < 'a'; }",
        );
    let search = "stress two.c --reference lines.c --seed 1";
    folder
        .run(search)
        .exits(2)
        .says("no input format could be found");
    folder
        .run(&format!("{search} --validator valid.c"))
        .exits(1)
        .says("inputs are edits");
}

#[test]
fn verify_holds_the_inputs_against_a_saved_shape() {
    let folder = Folder::with_sum();
    folder.file("sum/problem.toml", "shape = 'a:1..10 b:-5..2'");
    folder
        .run("verify sum")
        .exits(0)
        .says("the input format and constraints hold for 3 inputs")
        .says("no case reaches the lower bound of `b:-5..2`")
        .omits("a:1..10");
    folder.case("sum/4", "1 3\r\n", "4\n");
    let misfit = folder.run("verify sum").exits(1);
    misfit.says("4.in breaks the input format or its constraints: line 1: 3 is outside `b:-5..2`");
}

#[test]
fn a_mistake_in_a_shape_gets_its_line_and_a_remedy() {
    let folder = Folder::with_sum();
    for (line, remedy) in [
        ("a[m]:1..9", "`m` is no number from earlier"),
        ("a[n]: 1..9", "without spaces"),
        ("a[n]:9..1", "put the lower bound first"),
        ("a[n]:1..9,sortd", "`sorted`"),
        ("repeat n", "indent the lines"),
        ("  x:1..9", "follows no `repeat`"),
        ("x:1..9,distinct", "for lists of integers"),
    ] {
        let settings = format!("time_limit = 1\nshape = '''\nn:1..9\n{line}\n'''\n");
        folder.file("sum/problem.toml", settings);
        folder
            .run("verify sum")
            .exits(2)
            .says("line 4")
            .says(remedy);
    }
}

#[test]
fn try_makes_the_largest_input() {
    let Some(folder) = with_largest("4\n7 2 7 3\n", "7\n") else {
        return;
    };
    folder.file("count.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); puts(\"shown\"); return n == 20000; }");
    folder
        .run("try count.c --largest")
        .exits(0)
        .says("only as large as the cases show");
    folder.file(
        "test/problem.toml",
        "shape = '''\nn:1..2e4\na[n]:1..1e9\n'''\n",
    );
    folder
        .run("try test count.c --largest")
        .exits(1)
        .says("exit code 1")
        .omits("shown");
}
