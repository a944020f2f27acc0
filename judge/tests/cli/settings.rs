//! `problem.toml` and `judge.toml`

use crate::support::*;

#[test]
fn a_bad_file_is_refused_with_its_line_and_a_remedy() {
    let rows = [
        (
            "time_limt = 1",
            "unknown key `time_limt`; did you mean `time_limit`?",
        ),
        ("compare = \"token\"", "did you mean `tokens`?"),
        ("memory_limit = \"lots\"", "like 256MiB"),
        ("time_limit = -1", "like 2s"),
        (
            "checker = { program = \"c\", protocol = \"katis\" }",
            "did you mean `kattis`?",
        ),
        ("checker = \"gone.cpp\"", "gone.cpp does not exist"),
        ("output_file = \"../x\"", "without a folder"),
        ("compare = “tokens”", "plain ASCII quotes"),
        ("subtask = [{ cases = [\"4*\"] }]", "`4*` matches no case"),
        (
            "subtask = [{ name = \"small\", cases = [\"1\"], requires = [\"smal\"] }]",
            "did you mean `small`?",
        ),
    ];
    for (line, words) in rows {
        Folder::with_sum()
            .file("sum/problem.toml", format!("# x\n{line}\n"))
            .run("sum -- cat")
            .exits(2)
            .says("sum/problem.toml: line 2")
            .says(words);
    }
}

#[test]
fn a_bad_judge_toml_is_refused_with_a_remedy() {
    let rows = [
        (
            "include = ['gone']",
            "`include` names gone, which is no folder",
        ),
        (
            "language.ruby.extensions = ['rb']",
            r#"[language.ruby] needs `extensions` and `run`, like extensions = ["rb"] and run = ["ruby", "{dir}/{source}"]"#,
        ),
        (
            "language.c.time_factor = 0",
            "[language.c] needs a `time_factor` from 0.01 to 100",
        ),
        (
            "language.c.main_function = '('",
            "[language.c] regex parse error",
        ),
    ];
    for (line, words) in rows {
        Folder::with_sum()
            .file("judge.toml", line)
            .run("sum -- cat")
            .exits(2)
            .says(&format!("judge.toml: {words}"));
    }
}

#[test]
fn it_reads_the_same_however_it_is_saved() {
    let text = "# 题目\r\ncompare = \"tokens\"\r\n";
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into(),
        utf16(text),
        gbk(text),
    ] {
        Folder::new()
            .case("t/1", "1\n2", "1 2")
            .file("t/problem.toml", bytes)
            .run("t -- cat")
            .exits(0);
    }
    Folder::with_sum()
        .file("sum/problem.toml.txt", text)
        .run("sum -- cat")
        .exits(2)
        .says("rename it to problem.toml");
}

#[test]
fn flags_beat_the_file_which_beats_the_defaults() {
    let folder = Folder::new();
    let limits = |flags: &str| {
        let case = &folder.json(&format!("t {flags} -- cat")).cases()[0];
        format!(
            "{} {} {}",
            case["time_limit_ms"],
            case["memory_limit_kib"],
            case["verdict"].as_str().unwrap()
        )
    };
    folder.case("t/1", "1\n2", "1 2");
    assert_eq!(limits(""), "2000.0 262144 WA");
    folder.file(
        "t/problem.toml",
        "time_limit = 1.5\nmemory_limit = \"64m\"\ncompare = \"tokens\"",
    );
    assert_eq!(limits(""), "1500.0 65536 AC");
    assert_eq!(
        limits("--time-limit 500ms --memory-limit 32 --compare lines"),
        "500.0 32768 WA"
    );
}

#[test]
fn named_files_replace_the_streams() {
    let folder = Folder::with_sum();
    folder.file(
        "sum/problem.toml",
        "input_file = \"sum.in\"\noutput_file = \"sum.out\"",
    );
    folder
        .script(
            "files",
            "read a b < sum.in; echo $((a + b)) > sum.out; echo noise",
        )
        .run("sum -- ./files")
        .exits(0);
    folder
        .script("streams", "read a b; echo $((a + b))")
        .run("sum -- ./streams")
        .exits(1)
        .says("no plain file called sum.out");
    assert_eq!(folder.entries(""), ["files", "streams", "sum"]);
}

#[test]
fn an_output_file_is_neither_left_over_nor_a_link_to_the_answer() {
    let folder = Folder::new();
    folder
        .case("t/1", "write", "x")
        .case("t/2", "skip", "x")
        .case("t/3", "link", "x")
        .file("t/problem.toml", "output_file = \"o\"");
    folder.script(
        "s",
        &format!(
            "case $(cat) in write) echo x > o;; link) ln -s {} o;; esac",
            folder.path("t/3.out").display()
        ),
    );
    folder.json("t -j 1 -- ./s").gives("1:AC 2:WA 3:WA");
}
