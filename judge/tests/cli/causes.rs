//! Finding out why a program failed.

use serde_json::Value;

use crate::support::{Folder, Ran, can_sandbox};

const MISTAKES: &str = include_str!("../programs/mistakes.txt");
const SQUARE_C: &str = "#include <stdio.h>\nint main(void) {\n    int n; scanf(\"%d\", &n);\n    long long area = n*n;\n    printf(\"%lld\\n\", area);\n}\n";

/// A program of `mistakes.txt`.
struct Specimen {
    file: &'static str,
    kind: &'static str,
    input: String,
    answer: String,
    source: &'static str,
}

fn specimens() -> Vec<Specimen> {
    let read = |block: &'static str| {
        let parts: Vec<&str> = block.splitn(4, '\n').collect();
        let (file, kind) = parts[0].split_once(' ').unwrap();
        let lines = |part: &str| part[2..].replace('|', "\n") + "\n";
        Specimen {
            file,
            kind,
            input: lines(parts[1]),
            answer: lines(parts[2]),
            source: parts[3],
        }
    };
    MISTAKES.split("\n=== ").skip(1).map(read).collect()
}

#[test]
fn advice_on_an_overflow_names_javas_own_type() {
    if !can_sandbox(&["javac"]) {
        return;
    }
    let source = "public class Main { public static void main(String[] words) {\n\
                  int total = 0;\n\
                  for (int i = 0; i < 3; i++) total += 2000000000;\n\
                  System.out.println(total); } }";
    let folder = Folder::new();
    folder
        .case("p/1", "3\n", "6000000000\n")
        .file("Main.java", source);
    folder
        .run("p Main.java")
        .exits(1)
        .says("use `long`")
        .omits("long long");
}

fn cause_in(ran: &Ran) -> Value {
    let result = &ran.report()["results"][0];
    let of_cases = result["cases"].as_array().unwrap().iter();
    let mut causes = of_cases.chain([result]).map(|it| &it["details"]["cause"]);
    causes.find(|it| !it.is_null()).cloned().unwrap_or_default()
}

/// Judges the specimens whose names end so, and lists those with another cause than is marked.
fn assert_causes(endings: &[&str], tools: &[&str]) {
    if !can_sandbox(tools) {
        return;
    }
    let folder = Folder::new();
    let mut wrong = Vec::new();
    let mut chosen = specimens();
    chosen.retain(|it| endings.iter().any(|ending| it.file.ends_with(ending)));
    assert!(!chosen.is_empty());
    for specimen in chosen {
        let file = specimen.file;
        folder.case("p/1", &specimen.input, &specimen.answer);
        folder.file(file, specimen.source);
        let limits = match specimen.kind {
            "slow" => "--time-limit 200ms",
            "endless-recursion" | "large-allocation" | "static-arrays" => "--memory-limit 64",
            _ => "",
        };
        let ran = folder.json(&format!("p {file} {limits}")).exits(1);

        let cause = cause_in(&ran);
        let found = (
            cause["kind"].as_str().unwrap_or("none"),
            cause["line"].as_u64(),
        );
        let marked = specimen.source.lines().position(|it| it.ends_with("HERE"));
        let expected = (specimen.kind, marked.map(|index| index as u64 + 1));
        if found != expected || (!cause.is_null() && cause["file"] != file) {
            wrong.push(format!("{file}: expected {expected:?}, got {cause}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn mistakes_in_c_get_their_lines_and_sound_code_gets_none() {
    assert_causes(&[".c"], &["gcc", "addr2line"]);
}

#[test]
fn mistakes_in_cpp_get_their_lines_and_sound_code_gets_none() {
    assert_causes(&[".cpp"], &["g++", "addr2line"]);
}

#[test]
fn mistakes_in_other_languages_get_their_lines() {
    assert_causes(
        &[".rs", ".py", ".java", ".js"],
        &["python3", "javac", "node"],
    );
}

fn with_overflow() -> Option<Folder> {
    let folder = Folder::new();
    folder
        .case("p/1", "3\n", "9\n")
        .case("p/2", "   200000\n", "40000000000\n")
        .case("p/3", "100000\n", "10000000000\n")
        .file("a.c", SQUARE_C);
    can_sandbox(&["gcc"]).then_some(folder)
}

#[test]
fn the_cause_follows_the_failures_and_is_from_the_smallest_case() {
    let Some(folder) = with_overflow() else {
        return;
    };
    let ran = folder.run("p a.c").exits(1).says("Why p fails 3:");
    let sentence = "a.c:4: `n*n` overflows `int`; use `long long` (100000 * 100000)";
    assert_eq!(ran.field("cause"), sentence);
    assert!(ran.stdout.find("  rerun") < ran.stdout.find("  cause"));
    ran.says("4 | long long area = n*n;");

    folder.run("p a.c --locale zh").says("请改用 `long long`");
    folder.run("p a.c --no-diagnose").exits(1).omits("cause");
    folder
        .run("try a.c --input p/3.in --expect p/3.out")
        .says(sentence);
}

#[test]
fn every_report_has_the_cause() {
    let Some(folder) = with_overflow() else {
        return;
    };
    let mut in_github = folder.judge("p a.c --html r.html --junit r.xml");
    Ran::of(in_github.env("GITHUB_ACTIONS", "true"))
        .says("::error file=a.c,line=4,title=WA p::`n*n` overflows");
    assert!(folder.read("r.html").contains("long long area = n*n;"));
    assert!(folder.read("r.xml").contains("a.c:4: `n*n` overflows"));
    folder.run("p a.c --format events").says(
        r#"{"event":"cause","problem":"p","program":"a.c","case":"3","kind":"signed-overflow""#,
    );

    folder.file("1.json", folder.json("p a.c --partition 1/1").stdout);
    assert_eq!(cause_in(&folder.json("merge 1.json"))["line"], 4);
}

#[test]
fn a_class_is_diagnosed_only_for_a_page() {
    let Some(folder) = with_overflow() else {
        return;
    };
    folder.file("class/s1/p.c", SQUARE_C);
    assert!(cause_in(&folder.json("grade class p")).is_null());
    assert_eq!(
        cause_in(&folder.json("grade class p --html r.html"))["line"],
        4
    );
}

#[test]
fn a_remembered_cause_follows_the_source() {
    let Some(folder) = with_overflow() else {
        return;
    };
    assert_eq!(cause_in(&folder.json("p a.c"))["line"], 4);
    assert_eq!(cause_in(&folder.json("p a.c"))["line"], 4);
    folder.file("a.c", format!("\n{SQUARE_C}"));
    assert_eq!(cause_in(&folder.json("p a.c"))["line"], 5);
    folder.case("p/3", "300000\n", "90000000000\n");
    folder.json("p a.c").says("300000 * 300000");
}

#[test]
fn debug_turns_luck_into_a_runtime_error_and_drops_the_judges_macro() {
    if !can_sandbox(&["gcc", "python3"]) {
        return;
    }
    let folder = Folder::new();
    let lucky = "#include <stdio.h>\nint a[4][4];\nint main(void) { int i; scanf(\"%d\", &i);\nprintf(\"%d\\n\", a[0][i]); }";
    let local =
        "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nputs(\"0\");\n#endif\n}";
    folder.case("p/1", "5\n", "0\n");
    folder
        .file("a.c", lucky)
        .file("b.c", local)
        .file("c.py", "print(0)");

    folder.json("p a.c").gives("1:AC");
    let ran = folder
        .json("p a.c --debug")
        .gives("1:RE")
        .says("--case 1 --debug");
    assert_eq!(cause_in(&ran)["line"], 4);
    folder.json("p b.c --debug").gives("1:AC");
    folder
        .run("p c.py --debug")
        .exits(0)
        .says("warning")
        .says("--debug");
}

#[test]
fn without_a_checked_build_the_verdict_stands_and_doctor_says_why() {
    let Some(folder) = with_overflow() else {
        return;
    };
    folder
        .run("doctor")
        .says("ok debug builds with sanitizers for C one caught");
    folder.file(
        "judge.toml",
        "[language.c]\nchecked = ['-fsanitize=nothing']\n",
    );
    folder.run("p a.c").exits(1).omits("overflows");
    folder
        .run("p a.c --debug")
        .exits(3)
        .says("cannot build with checks");
    folder
        .run("doctor")
        .says("missing debug builds with sanitizers for C the compiler cannot");
}

#[test]
fn a_crate_gets_its_line_and_keeps_its_plain_build() {
    let folder = Folder::new();
    let source = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    let n: i32 = text.trim().parse().unwrap();\n    println!(\"{}\", n * n);\n}\n";
    folder
        .file(
            "Cargo.toml",
            "[workspace]\nmembers = ['solutions/*']\nresolver = '2'\n",
        )
        .file(
            "solutions/p/Cargo.toml",
            "[package]\nname = 'p'\nedition = '2021'\n",
        )
        .file("solutions/p/src/main.rs", source)
        .case("cases/p/1", "100000\n", "10000000000\n");
    for _ in 0..2 {
        let ran = folder.run("p").exits(1).says("WA p 1");
        ran.says("solutions/p/src/main.rs:4: a result overflows");
    }
    folder.json("p --debug").gives("1:RE");
}

#[test]
fn the_wrong_file_name_is_told_with_the_right_one() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.file(
        "sum/problem.toml",
        "input_file = 'sum.in'\noutput_file = 'sum.out'\n",
    );
    let judged = |openings: &str| {
        let sum = "int a = 0, b = 0; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b);";
        folder.file(
            "a.c",
            format!("#include <stdio.h>\nint main(void) {{\n{openings}\n{sum} }}"),
        );
        folder.run("sum a.c").exits(1)
    };
    judged("freopen(\"sum.in\", \"r\", stdin);\nfreopen(\"sum.ans\", \"w\", stdout);")
        .says("a.c:4: it writes sum.ans, but the output belongs in sum.out");
    judged("freopen(\"Sum.in\", \"r\", stdin);\nfreopen(\"sum.out\", \"w\", stdout);")
        .says("a.c:3: it reads Sum.in, but the input is in sum.in");
    judged("")
        .says("a.c: it reads stdin")
        .says("it writes to stdout");
}

#[test]
fn flushing_is_named_where_it_is_the_cost() {
    if !can_sandbox(&["g++", "addr2line"]) {
        return;
    }
    let folder = Folder::new();
    let source = "#include <iostream>\nint main() {\n    for (int i = 0; i < 700000; i++)\n        std::cout << 'x' << std::endl;\n}\n";
    folder
        .case("p/1", "", "x\n".repeat(700_000))
        .file("a.cpp", source);
    let cause = cause_in(&folder.json("p a.cpp --time-limit 30ms"));
    assert_eq!(
        (&cause["kind"], &cause["line"]),
        (&"slow-io".into(), &4.into()),
        "{cause}"
    );
}

#[test]
fn untouched_arrays_over_the_limit_are_accepted_with_a_warning() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let source = "#include <stdio.h>\nchar a[300 << 20];\nint main(void) { puts(a); }";
    folder.case("p/1", "", "\n").file("a.c", source);
    folder
        .run("p a.c")
        .exits(0)
        .says("the global arrays of a.c take 300");
    folder
        .run("p a.c --memory-limit 512")
        .omits("global arrays");
}

#[cfg(unix)]
#[test]
fn interrupting_the_search_for_a_cause_keeps_the_exit_code() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let source = "import time\nwhile time.process_time() < 20: pass\n";
    folder.case("p/1", "", "1\n").file("a.py", source);
    let judge = folder.start("p a.py --time-limit 300ms");
    folder.await_log("  rerun", 1);
    assert_eq!(judge.end_with(crate::support::Signal::INT), Some(1));
    assert!(!folder.log().contains("  cause"));
}
