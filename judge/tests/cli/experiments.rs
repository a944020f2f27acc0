//! Causes that an experiment shows to matter, explained compile errors, and `--suggest`.

use serde_json::Value;

use crate::support::*;

const C: &str = "#include <stdio.h>\n";

fn judged(name: &str, source: &str, cases: &[(&str, &str)], flags: &str) -> (Folder, Value) {
    let folder = Folder::new();
    for (number, (input, answer)) in cases.iter().enumerate() {
        folder.case(&format!("p/{number}"), input, answer);
    }
    let report = folder
        .file(name, source)
        .json(&format!("p {name} {flags}"))
        .report();
    (folder, report)
}

/// One field of the details of the result and of its cases.
fn details(report: &Value, field: &str) -> Vec<Value> {
    let result = &report["results"][0];
    let holders = result["cases"].as_array().unwrap().iter().chain([result]);
    holders
        .map(|it| it["details"][field].clone())
        .filter(|it| !it.is_null())
        .collect()
}

fn causes(report: &Value) -> String {
    let told = |cause: Value| format!("{}:{}", cause["kind"].as_str().unwrap(), cause["line"]);
    Vec::from_iter(details(report, "cause").into_iter().map(told)).join(" ")
}

#[test]
fn usual_mistakes_in_c_are_shown_on_their_lines() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let sum = [("1 2\n", "3\n"), ("5 5\n", "10\n")];
    for (line, cases, expected) in [
        (
            r#"printf("a = "); printf("%d\n", a + b);"#,
            sum,
            "debug-output:4",
        ),
        (
            "printf(\"%d\\n\", a);\nprintf(\"%d\\n\", a + b);",
            sum,
            "debug-output:4",
        ),
        (
            r#"printf("%f\n", 1.0 * a / b);"#,
            [("1 3\n", "0.33\n"), ("5 2\n", "2.50\n")],
            "number-format:4",
        ),
        (
            r#"printf("%.1f\n", (double)(a / b));"#,
            [("1 2\n", "0.5\n"), ("4 2\n", "2.0\n")],
            "integer-division:4",
        ),
        (
            r#"puts(a < b ? "Yes" : "NO");"#,
            [("1 2\n", "YES\n"), ("2 1\n", "NO\n")],
            "misspelt-output:4",
        ),
        (
            r#"printf("%d", a); printf("%d", b);"#,
            [("1 2\n", "1 2\n"), ("3 4\n", "3 4\n")],
            "wrong-separator:4",
        ),
        (
            r#"if (a = 0) puts("0"); else puts("1");"#,
            [("0 0\n", "0\n"), ("4 0\n", "1\n")],
            "assignment-in-condition:4",
        ),
        (
            r#"printf("%d\n", (a - b) % 7);"#,
            [("1 2\n", "6\n"), ("2 1\n", "1\n")],
            "negative-remainder:4",
        ),
        (
            "if (a > b) puts(\"NO\");\nputs(\"YES\");",
            [("2 1\n", "NO\n"), ("1 2\n", "YES\n")],
            "extra-output:4",
        ),
        (
            r#"puts("7"); if (0 < a < b) puts("1"); else puts("0");"#,
            [("5 3\n", "7\n0\n"), ("1 2\n", "7\n1\n")],
            "misleading-condition:4",
        ),
        (
            r#"if (a & 1 == 0) puts("0"); else puts("1");"#,
            [("4 0\n", "0\n"), ("3 0\n", "1\n")],
            "misleading-condition:4",
        ),
        (
            r#"if (a > 0, b > 0) puts("1"); else puts("0");"#,
            [("0 1\n", "0\n"), ("3 3\n", "1\n")],
            "misleading-condition:4",
        ),
        (
            "if (a > b)\n  a -= b;\n  b = 0;\nprintf(\"%d\", a + b);",
            [("1 2\n", "3\n"), ("5 2\n", "3\n")],
            "missing-braces:4",
        ),
        (
            r#"int m = 0; if (a > m) m = a; if (b > m) m = b; printf("%d", m);"#,
            [("-4 -2\n", "-2\n"), ("5 2\n", "5\n")],
            "starting-value:4",
        ),
        (
            r#"float x = a; printf("%.0f", x + b);"#,
            [("123456789 0\n", "123456789\n"), ("5 2\n", "7\n")],
            "narrowing:4",
        ),
        (
            "long long p = 1LL * a * b; int q;\nq = p; printf(\"%lld\", 1LL * q);",
            [("100000 100000\n", "10000000000\n"), ("5 2\n", "10\n")],
            "narrowing:5",
        ),
        (
            r#"printf("%d\n", a + b);"#,
            [("1 2\n3 4\n", "3\n7\n"), ("5 2\n", "7\n")],
            "unread-input:null",
        ),
        (
            "char s[9]; int n = sprintf(s, \"%d\", a + b);\nfor (int i = 0; i <= n; i++) putchar(s[i]);",
            sum,
            "extra-output:5",
        ),
        (
            "printf(\"%d\", a);\nputchar(95); printf(\"%d\", b);",
            [("1 2\n", "1 2\n"), ("3 4\n", "3 4\n")],
            "wrong-separator:5",
        ),
        (r#"if (a == b) puts("10");"#, sum, "no-output:null"),
        // All the input is read, so the missing line has another cause.
        (
            r#"printf("%d\n", a + b);"#,
            [("1 2\n", "3\n2\n"), ("5 2\n", "7\n10\n")],
            "",
        ),
        // A wrong branch is a mistake of logic, and neither word is to blame.
        (
            r#"puts(a > b ? "YES" : "NO");"#,
            [("1 2\n", "YES\n"), ("1 3\n", "YES\n")],
            "",
        ),
    ] {
        let source =
            format!("{C}int main(void) {{\nint a, b; scanf(\"%d %d\", &a, &b);\n{line}\n}}");
        assert_eq!(
            causes(&judged("a.c", &source, &cases, "").1),
            expected,
            "{line}"
        );
    }

    let endless = format!(
        "{C}int main(void) {{ int x, left = 1e8;\nwhile (scanf(\"%d\", &x)) if (!--left) break;\nprintf(\"%d\", x); }}"
    );
    let (_, report) = judged("a.c", &endless, &[("1 2\n", "2\n")], "--time-limit 0.2");
    assert_eq!(causes(&report), "missed-end-of-input:3");
}

#[test]
fn a_mistake_that_changes_nothing_is_a_warning_and_no_cause() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let source = format!(
        "{C}int main(void) {{ int a, b; scanf(\"%d %d\", &a, &b);\n\
         int h = a; for (int i = 0; i < 40; i++) h = h * 131 + b;\nprintf(\"%d\\n\", a - b + (h == 7)); }}"
    );
    let (_, report) = judged("a.c", &source, &[("1 2\r\n", "3\r\n")], "");
    assert_eq!(causes(&report), "");
    assert_eq!(details(&report, "hints"), [""; 0]);
    assert!(
        report["warnings"]
            .to_string()
            .contains("a.c:3 has a mistake, though no run"),
        "{report}"
    );
}

#[test]
fn an_overrun_behind_a_harmless_overflow_is_found_and_its_array_named() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let source = format!(
        "{C}\nint seen[4];\nint main(void) {{ int n, sum = 0; scanf(\"%d\", &n);\n\
         long long h = n; for (int i = 0; i < 40; i++) h = h * 131 + 7;\n\
         for (int i = 0; i < n; i++) seen[i] = 1;\n\
         for (int i = 0; i < n; i++) sum += *(volatile int *)(seen + i);\nprintf(\"%d\", sum + (h == 7)); }}"
    );
    let cases = [("3\n", "3\n"), ("900000\n", "900000\n")];
    let (_, report) = judged("a.c", &source, &cases, "");
    assert_eq!(causes(&report), "index-out-of-range:6");
    let message = details(&report, "cause")[0]["message"].to_string();
    assert!(
        message.contains("`seen`, and with a larger size on line 3"),
        "{message}"
    );
    assert!(
        report["warnings"].to_string().contains("a.c:5 has"),
        "{report}"
    );
}

#[test]
fn input_left_unread_is_seen_through_cin_and_in_python() {
    if !can_sandbox(&["g++", "python3"]) {
        return;
    }
    let in_cpp = "#include <iostream>\nint main() { std::ios::sync_with_stdio(false);\n\
                  int t, a; std::cin >> t >> a; std::cout << a * a; }";
    for (name, source) in [
        ("a.cpp", in_cpp),
        ("a.py", "input()\nprint(int(input()) ** 2)\n"),
    ] {
        let (_, report) = judged(name, source, &[("2\n3\n4\n", "9\n16\n")], "");
        assert_eq!(causes(&report), "unread-input:null", "{name}");
    }
}

#[test]
fn each_kind_of_failure_gets_its_cause() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let source = "n = int(input())\nif n < 9: print(n / 2)\nelse: print([1][n])\n";
    let (_, report) = judged("a.py", source, &[("4\n", "2\n"), ("22\n", "11\n")], "");
    assert_eq!(causes(&report), "integer-division:2 index-out-of-range:3");
}

#[test]
fn a_beginners_compile_error_is_explained_above_the_compilers_words() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    for (source, expected) in [
        (
            "#include <cstdio>\nint main() { puts(“3”); }",
            "stray-character:2",
        ),
        ("int main() {\nint\u{a0}a; }", "stray-character:2"),
        (
            "int main() { // read\tint a; return 0; }",
            "swallowed-code:1",
        ),
        (
            "#include <cstdio>\nint main() { std::vector<int> a; }",
            "missing-header:2",
        ),
        (
            "#include <vector>\nint main() { vector<int> a; }",
            "missing-header:2",
        ),
        ("#include <cmath>\nint y1;\nint main() {}", "name-clash:2"),
        ("void main() {}", "void-main:1"),
    ] {
        let (folder, report) = judged("a.cpp", source, &[("\n", "3\n")], "");
        assert_eq!(causes(&report), expected, "{source}");
        let told = folder.run("p a.cpp").stdout;
        assert!(
            told.find("cause").unwrap() < told.find("error").unwrap(),
            "{told}"
        );
    }
}

const AT_LEAST: [(&str, &str); 6] = [
    ("3 5\n1 5 9\n", "2\n"),
    ("1 3\n2\n", "0\n"),
    ("4 7\n7 7 7 1\n", "3\n"),
    ("2 1\n4 8\n", "2\n"),
    ("5 4\n3 6 2 9 6\n", "3\n"),
    ("2 5\n5 4\n", "1\n"),
];

#[test]
fn a_fix_is_suggested_on_enough_cases_and_the_file_is_left_alone() {
    if !can_sandbox(&["gcc", "python3"]) {
        return;
    }
    let in_c = format!(
        "{C}int main(void) {{ int n, k, x, c = 0; scanf(\"%d %d\", &n, &k);\nwhile (n--) {{ scanf(\"%d\", &x);\nif (x > k) c++; }}\nprintf(\"%d\", c); }}"
    );
    let in_python =
        "n, k = map(int, input().split())\nprint(sum(int(x) > k for x in input().split()))\n";
    for (name, source, after) in [
        ("a.c", &*in_c, "if (x >= k) c++; }"),
        (
            "a.py",
            in_python,
            "print(sum(int(x) >= k for x in input().split()))",
        ),
    ] {
        let (folder, report) = judged(name, source, &AT_LEAST, "--suggest");
        let found = details(&report, "suggestion");
        assert_eq!(
            (&found[0]["after"], &found[0]["cases"]),
            (&after.into(), &6.into())
        );
        assert_eq!(std::fs::read_to_string(folder.path(name)).unwrap(), source);
        folder
            .run(&format!("p {name}"))
            .exits(1)
            .says("Add --suggest");
    }

    let (folder, _) = judged("a.c", &in_c, &AT_LEAST[..2], "");
    folder.suggest("p a.c").says("Add more cases").omits(">=");
    let brute =
        "n, k = map(int, input().split())\nprint(sum(int(x) >= k for x in input().split()))";
    folder
        .file("p/brute.py", brute)
        .file("p/problem.toml", "reference = 'brute.py'");
    folder.suggest("p a.c").says("if (x >= k)");

    let (folder, _) = judged("class/ann/p.c", &in_c, &AT_LEAST, "");
    folder
        .run("grade class p --suggest --html class.html --feedback pages")
        .exits(0);
    let page = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert!(page("class.html").contains("+ if (x &gt;= k)"));
    assert!(
        page("pages/ann.html").contains("change to line 4")
            && !page("pages/ann.html").contains("&gt;= k")
    );
}

#[test]
fn a_forgotten_reset_is_suggested_whatever_names_are_out_of_scope() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let source = format!(
        "{C}int larger(int p, int q) {{ return p > q ? p : q; }}\n\
         int main(void) {{ int t, best = 0; scanf(\"%d\", &t); while (t--) {{ int n;\nscanf(\"%d\", &n);\n\
         for (int i = 0; i < n; i++) {{ int x; scanf(\"%d\", &x); best = larger(best, x); }}\n\
         printf(\"%d\\n\", best); }} }}"
    );
    let cases = [
        ("2\n2\n5 9\n3\n1 4 2\n", "9\n4\n"),
        ("1\n3\n7 70 8\n", "70\n"),
        ("3\n1\n800\n2\n60 50\n2\n3 4\n", "800\n60\n4\n"),
    ];
    let found = details(&judged("a.c", &source, &cases, "--suggest").1, "suggestion");
    assert!(
        found[0]["after"].to_string().contains("; best = 0;"),
        "{found:?}"
    );
}
