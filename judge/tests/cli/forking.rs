//! Searches that fork a loaded program must find what plain runs find.

use crate::support::*;

const RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }";

fn with_range() -> Folder {
    let folder = Folder::new();
    folder
        .case("p/1", "1\n", "1\n")
        .file("p/problem.toml", "shape = 'n:1..9'")
        .file("right.c", RIGHT);
    folder
}

#[test]
#[cfg(target_os = "linux")]
fn small_runs_are_forked_in_the_sandbox_and_each_starts_afresh() {
    if !can_sandbox(&["gcc", "python3"]) {
        return;
    }
    // Each is right only in a forked run that no earlier run has touched.
    let in_c = "#include <stdio.h>\n#include <stdlib.h>\nint runs;\n\
                int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + runs++ + !getenv(\"LD_BIND_NOW\")); }";
    let in_python = "import math, sys, threading\nmath.runs = getattr(math, 'runs', -1) + 1\n\
                     was_started = '-c' not in sys.orig_argv\n\
                     threading.Thread(target=lambda: print(int(input()) + math.runs + was_started)).start()";
    let folder = with_range();
    folder.file("size.py", "import sys\nprint(sys.argv[2])");
    for (name, source) in [("a.c", in_c), ("a.py", in_python)] {
        folder
            .file(name, source)
            .run(&format!("p {name} --no-diagnose"))
            .exits(1);
        folder
            .run(&format!(
                "stress p {name} --reference right.c --generator size.py --runs 100"
            ))
            .exits(0)
            .says("100 runs")
            .omits("different");
    }
}

#[test]
fn no_kind_of_failure_slips_through() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    for (mistake, flags, verdict) in [
        ("n++;", "", "WA"),
        ("{ puts(\"7\"); return 1; }", "", "RE"),
        ("{ puts(\"7\"); fflush(stdout); abort(); }", "", "RE"),
        (
            "while (clock() < CLOCKS_PER_SEC / 2);",
            "--time-limit 0.1",
            "TLE",
        ),
        (
            "for (int i = 0; i < 48 << 20; i += 999) large[i] = 1;",
            "--memory-limit 32",
            "MLE",
        ),
        ("n++;", "--flag=-static", "WA"),
        // It would pass if it found the file of an earlier run.
        (
            "n += !fopen(\"seen\", \"r\"); else fopen(\"seen\", \"w\");",
            "",
            "WA",
        ),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nvolatile char large[48 << 20];\n\
             int main(void) {{ int n; scanf(\"%d\", &n); if (n == 7) {mistake} printf(\"%d\\n\", n); }}"
        );
        let search = format!("stress p a.c --reference right.c --seed 1 --no-diagnose {flags}");
        let report = with_range()
            .file("a.c", source)
            .json(&search)
            .exits(1)
            .report();
        assert_eq!(
            (&report["verdict"], &report["found"]),
            (&verdict.into(), &true.into()),
            "{mistake}"
        );
    }
}

#[test]
fn shrinking_ends_alike_with_and_without_forking() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let counting = |most: usize| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n, x, count = 0; scanf(\"%d\", &n);\n\
             while (n-- && scanf(\"%d\", &x) == 1) count += x > 40 && count < {most};\nprintf(\"%d\\n\", count); }}"
        )
    };
    let folder = Folder::new();
    folder
        .case("p/1", "2\n1 50\n", "1\n")
        .file("p/problem.toml", "shape = '''\nn:1..30\na[n]:1..99\n'''")
        .file("a.c", counting(5))
        .file("brute.c", counting(99));
    let shrunk = |flags: &str| {
        let search = format!("stress p a.c --reference brute.c --seed 1 --no-diagnose {flags}");
        let report = folder.json(&search).exits(1).report();
        (report["input"].clone(), report["shrink_tries"].clone())
    };
    let forked = shrunk("");
    assert_eq!(forked.0, "6\n41 41 41 41 41 41\n");
    // A program that is linked statically cannot be made to fork.
    assert_eq!(forked, shrunk("--flag -static"));
}
