//! Other judges' formats, but for Kattis.

mod contests;
mod haste;
mod hydro;
mod kattis_extras;
mod others;
mod tasks;
mod upstream;

use crate::support::*;

#[track_caller]
pub fn assert_limits(case: &serde_json::Value, milliseconds: f64, kibibytes: u64) {
    assert_eq!(case["time_limit_ms"], milliseconds);
    assert_eq!(case["memory_limit_kib"], kibibytes);
}

#[test]
fn flat_layouts_pair_up() {
    let rows = [
        ("A1.IN", "a1.ANS", "A1"),
        ("input1.txt", "output1.txt", "input1"),
        ("Input_2.TXT", "Output_2.txt", "Input_2"),
        ("in/3.txt", "out/3.txt", "3"),
        ("input/4.in", "output/4.out", "4"),
        ("input/input05.txt", "output/output05.txt", "input05"),
        ("sum.in6", "sum.ou6", "sum6"),
        ("7.in.txt", "7.out.txt", "7"),
        ("sum_input0.txt", "sum_output0.txt", "sum_input0"),
        ("8_in.txt", "8_out.txt", "8_in"),
    ];
    for (input, answer, name) in rows {
        let folder = Folder::new();
        folder
            .file(&format!("t/{input}"), "a")
            .file("t/readme.txt", "")
            .file(&format!("t/{answer}"), "a");
        folder.json("t -- cat").gives(&format!("{name}:AC"));
        folder
            .file(&format!("t/{answer}"), "b")
            .json("t -- cat")
            .gives(&format!("{name}:WA"));
    }
}

#[test]
fn a_zip_may_have_a_wrapper_litter_and_gbk_names() {
    let folder = Folder::new();
    folder.zip(
        "p.zip",
        &[
            ("data\\QQQQ1.in", "a"),
            ("data\\QQQQ1.out", "b"),
            ("__MACOSX/data/._1.in", ""),
            ("data/.DS_Store", ""),
        ],
    );
    // The zip writer takes only UTF-8 names, so GBK is patched in afterwards.
    let mut bytes = std::fs::read(folder.path("p.zip")).unwrap();
    while let Some(at) = bytes.windows(4).position(|window| window == b"QQQQ") {
        bytes[at..at + 4].copy_from_slice(&gbk("样例"));
    }
    folder
        .file("p.zip", bytes)
        .json("p.zip -- cat")
        .gives("样例1:WA")
        .says("p.zip/data/样例1.in");
    folder.run("p.zip -- cat").says("folder of cases");
    assert_eq!(folder.entries("../tmp"), [""; 0]);
}

#[test]
fn problems_among_loose_cases_are_not_judged_as_one() {
    let folder = Folder::new();
    folder
        .sum_cases("all")
        .sum_cases("all/a")
        .sum_cases("all/b")
        .file("all/a/problem.toml", "")
        .file("all/b/config.yaml", "");
    folder
        .run("all -- cat")
        .exits(2)
        .says("name one of all/a, all/b");
}

/// `cat` fails the cases whose names end in `x`.
fn with_cases(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        let answer = if name.ends_with('x') { "b" } else { "a" };
        folder.case(&format!("t/{name}"), "a", answer);
    }
    folder
}

#[test]
fn hydro_subtasks_have_scores_needs_and_limits() {
    let folder = with_cases(&["testdata/1", "testdata/2x", "testdata/3", "testdata/4"]);
    let config = "time: 1500\nmemory: 64m\nsubtasks:
  - { id: 1, score: 25, type: sum, cases: [{ input: 2x.in, output: 2x.out }, { input: 1.in, output: 1.out }] }
  - { id: 2, if: [1], cases: [{ input: 3.in, output: 3.out }] }
  - { id: 3, time: 3s, cases: [{ input: 4.in, output: 4.out, memory: 32 }] }";
    folder
        .file("t/problem.yaml", "title: A+B")
        .file("t/testdata/config.yaml", config);
    let cases = folder
        .json("t -- cat")
        .gives("1:AC 2x:WA 3:SKIP 4:AC")
        .scores(13.0 + 38.0, 100.0)
        .says("Hydro")
        .cases();
    assert_limits(&cases[0], 1500.0, 65536);
    assert_limits(&cases[3], 3000.0, 32768);
}

#[test]
fn hydro_groups_cases_by_name_and_reads_config_ini() {
    let folder = with_cases(&["1-1", "1-2", "a2_1", "a2_2"]);
    folder
        .file("t/a2_2.out", "b")
        .file("t/config.yaml", "")
        .json("t -- cat")
        .scores(50.0, 100.0);
    with_cases(&["1", "2x"])
        .file(
            "t/config.ini",
            "2\r\n1.in|1.out|1|30\r\n2x.in|2x.out|1|70|65536\r\n",
        )
        .json("t -- cat")
        .scores(30.0, 100.0);
}

#[test]
fn hydro_applies_its_comparisons_checkers_and_files() {
    let folder = Folder::new();
    let with = |config: &str| folder.file("t/config.yml", config);
    folder
        .case("t/1", "1.00001 \n", "1.00001\n")
        .script("t/c.sh", "echo 'points 33.9' >&2; exit 7");
    with("type: default").json("t -- cat").gives("1:AC");
    with("checker_type: strict").json("t -- cat").gives("1:WA");
    with("checker_type: testlib\nchecker: rcmp4")
        .json("t -- echo 1")
        .gives("1:AC");
    with("checker_type: testlib\nchecker: { file: c.sh, lang: auto }")
        .json("t --no-sandbox -- cat")
        .gives("1:WA")
        .scores(33.0, 100.0);
    with("filename: io")
        .json("t -- cp io.in io.out")
        .gives("1:AC");
}

#[test]
fn luogu_settings_are_keyed_by_file() {
    let folder = with_cases(&["1", "2x", "3"]);
    let config = |[first, second, third]: [u8; 3]| {
        format!(
            "1.in: {{ score: {first}, subtaskId: 1, timeLimit: 1500, memoryLimit: 65536 }}\n\
             2x.out: {{ score: {second}, subtaskId: 1 }}\n\
             3.in: {{ score: {third}, subtaskId: 2 }}"
        )
    };
    let case = &folder
        .file("t/config.yml", config([20, 20, 60]))
        .json("t -- cat")
        .scores(80.0, 100.0)
        .says("Luogu")
        .cases()[0];
    assert_limits(case, 1500.0, 65536);

    folder
        .file("t/config.yml", config([40, 40, 60]))
        .json("t -- cat")
        .scores(60.0, 100.0)
        .says("the lowest");
    folder
        .file("t/config.yml", "9.in: { score: 1 }")
        .run("t -- cat")
        .exits(2)
        .says("names `9.in`");
}

#[test]
fn a_luogu_checker_is_found_without_any_settings() {
    if can_sandbox(&["g++"]) {
        with_cases(&["1x"])
            .file("t/checker.cpp", "int main() {}")
            .json("t -- cat")
            .gives("1x:AC");
    }
}

#[test]
fn hustoj_has_marks_special_judges_and_file_names() {
    with_cases(&["a[30]", "b.1", "b.2x"])
        .json("t -- cat")
        .scores(30.0, 50.0)
        .says("HUSTOJ");
    with_cases(&["1x"])
        .script("t/spj", "[ $(cat \"$2\" \"$3\") = ba ]")
        .json("t --no-sandbox -- cat")
        .gives("1x:AC");
    with_cases(&["1"])
        .script("t/upj", "exit 40")
        .json("t --no-sandbox -- cat")
        .gives("1:WA")
        .scores(40.0, 100.0);
    with_cases(&["1"])
        .file("t/input.name", "i\r\n")
        .file("t/output.name", "o")
        .json("t -- cp i o")
        .gives("1:AC");
}

/// A package of three tests, of which `cat` fails the second, with more XML for its test set and assets.
pub fn polygon(tests: &str, assets: &str) -> Folder {
    let folder = Folder::new();
    for (name, output) in [("01", "1.00001"), ("02", "2"), ("03", "1")] {
        folder
            .file(&format!("t/tests/{name}"), output)
            .file(&format!("t/tests/{name}.a"), "1");
    }
    // The checker's own test set must not be taken for the problem's.
    let manifest = format!(
        r#"<?xml version="1.0"?>
        <problem>
          <judging input-file="" output-file="">
            <testset name="tests">
              <time-limit>1500</time-limit>
              <memory-limit>67108864</memory-limit>
              <test-count>3</test-count>
              <input-path-pattern>tests/%02d</input-path-pattern>
              <answer-path-pattern>tests/%02d.a</answer-path-pattern>
              {tests}
            </testset>
          </judging>
          <assets>
            <checker name="std::rcmp4.cpp" type="testlib">
              <testset><test-count>9</test-count></testset>
            </checker>
            {assets}
          </assets>
        </problem>"#
    );
    folder.file("t/problem.xml", manifest);
    folder
}

#[test]
fn polygon_has_limits_a_stock_checker_and_groups() {
    let case = &polygon("", "")
        .json("t -- cat")
        .gives("tests/01:AC tests/02:WA tests/03:AC")
        .says("Polygon")
        .cases()[0];
    assert_limits(case, 1500.0, 65536);

    let groups = r#"
        <tests>
          <test group="a" points="10"/>
          <test group="a" points="20"/>
          <test group="b" points="70"/>
        </tests>
        <groups>
          <group name="a" points-policy="each-test"/>
          <group name="b" points="70" points-policy="complete-group">
            <dependencies><dependency group="a"/></dependencies>
          </group>
        </groups>"#;
    polygon(groups, "")
        .json("t -- cat")
        .gives("tests/01:AC tests/02:WA tests/03:SKIP")
        .scores(10.0, 100.0);
    polygon(&groups.replace("each-test", "complete-group"), "")
        .json("t -- cat")
        .scores(0.0, 100.0);
    polygon("", "")
        .remove("t/tests/02")
        .run("t -- cat")
        .exits(2)
        .says("download the full one");
}

#[test]
fn cargo_compete_suites_keep_their_matchers() {
    if !has(&["bash"]) {
        return;
    }
    let suite = r#"---
type: Batch
timelimit: 2s 500ms
match: Lines
cases:
  - { name: crlf, in: "1\r\n", out: "1" }
  - { name: blank, in: "1 \n", out: "1\n" }
  - { name: split, in: "1\n2", out: "1 2", match: SplitWhitespace }
  - name: float
    in: |
      100
    out: |
      50
    match:
      Float:
        relative_error: 0.6
        absolute_error: ~
  - { name: shell, in: x, match: { Checker: { cmd: 'cmp "$INPUT" "$ACTUAL_OUTPUT"', shell: Bash } } }
extend:
  - { type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt }
"#;
    let folder = Folder::new();
    folder
        .file("testcases/a.yml", suite)
        .file("testcases/a/in/more.txt", "7")
        .file("testcases/a/out/more.txt", "7");
    for path in ["testcases/a.yml", "testcases"] {
        let ran = folder
            .json(&format!("{path} --no-sandbox -- cat"))
            .gives("blank:WA crlf:AC float:AC more:AC shell:AC split:AC");
        assert_eq!(
            ran.says("cargo-compete").cases()[0]["time_limit_ms"],
            2500.0
        );
    }
}

#[test]
fn unsupported_features_are_refused_by_name() {
    let rows = [
        ("config.yaml", "type: communication", "communication"),
        (
            "config.yaml",
            "user_extra_files: [compile.sh]",
            "compile.sh",
        ),
        ("config.yaml", "checker_type: vijos", "vijos"),
        ("problem.conf", "n_tests 1", "judger"),
        ("problem.conf", "use_builtin_judger on\ntoken abc", "token"),
        ("problem.json", r#"{"time_limit": 1}"#, "TPS"),
        ("init.yml", "test_cases: []", "DMOJ"),
        ("tpj", "", "tpj"),
        ("a.yml", "type: Interactive", "interactive"),
        (
            "problem.xml",
            "<problem><judging run-count=\"2\"><testset/></judging></problem>",
            "multi-pass",
        ),
    ];
    for (file, content, feature) in rows {
        with_cases(&["1"])
            .file(&format!("t/{file}"), content)
            .run("t -- cat")
            .exits(2)
            .says(feature)
            .says("does not support");
    }
}

#[test]
fn a_fault_in_settings_is_told_in_chinese_down_to_its_cause() {
    let rows = [
        (
            "problem.toml",
            "time_limit = 'soon'",
            "第 1 行：`soon` 不是 1ms 到 3600s 之间的时间",
        ),
        (
            "problem.toml",
            "checker = { time_limit = 0 }",
            "第 1 行：`0` 不是 1ms 到 3600s 之间的时间",
        ),
        (
            "problem.toml",
            "timelimit = 1",
            "未知的配置项 `timelimit`；是不是想写 `time_limit`？",
        ),
        ("config.yaml", "type: objective", "不支持的功能：题目类型"),
    ];
    for (file, content, words) in rows {
        with_cases(&["1"])
            .file(&format!("t/{file}"), content)
            .run("t --locale zh -- cat")
            .exits(2)
            .says(words);
    }
}
