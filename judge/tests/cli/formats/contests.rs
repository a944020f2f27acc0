//! Contest folders, LemonLime, UOJ, CMS and Library Checker.

use serde_json::{Value, json};

use super::assert_limits;
use crate::support::*;

const ECHO: &str = "print(input())\n";

/// Each problem's name and verdict.
fn verdicts(ran: &Ran) -> String {
    let report = ran.report();
    let results = report["results"].as_array().unwrap().iter();
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    let each =
        results.map(|result| format!("{}:{}", word(&result["problem"]), word(&result["verdict"])));
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_contest_folder_is_judged_as_its_problems_even_if_one_is_broken() {
    let folder = Folder::new();
    folder
        .case("all/a/1", "1", "1")
        .file("all/a/problem.toml", "")
        .case("all/day2/b/1", "1", "2")
        .file("all/day2/b/config.yaml", "")
        .case("all/c/1", "1", "1")
        .file("all/d/problem.toml", "limit = 1");
    let ran = folder.json("all -- cat").says("unknown key `limit`");
    assert_eq!(verdicts(&ran), "a:AC c:AC d:JE b:WA");
    folder
        .run("verify all")
        .exits(1)
        .says("unknown key `limit`")
        .says("an empty output");
}

#[test]
fn a_folder_of_zips_is_a_contest() {
    let folder = Folder::new();
    folder.file("all/readme.txt", "");
    folder.zip("all/a.zip", &[("1.in", "1"), ("1.out", "1")]);
    folder.zip("all/b.zip", &[("1.in", "1"), ("1.out", "2")]);
    assert_eq!(verdicts(&folder.json("all -- cat")), "a:AC b:WA");
}

pub fn lemon_case(score: u32, names: &[&str], needs: &[u32]) -> Value {
    let files = |extension: &str| {
        names
            .iter()
            .map(|name| format!("a/{name}.{extension}"))
            .collect::<Vec<_>>()
    };
    let mut inputs = files("in");
    inputs.extend(
        needs
            .iter()
            .map(|number| format!("{number}_lemon_SUbtaskDEPENDENCE_fLAg")),
    );
    json!({"fullScore": score, "timeLimit": 1500, "memoryLimit": 512, "inputFiles": inputs, "outputFiles": files("out")})
}

pub fn lemon_task(name: &str, changes: Value) -> Value {
    let mut task = json!({
        "problemTitle": "标题", "sourceFileName": name, "inputFileName": "a.in", "outputFileName": "a.out",
        "standardInputCheck": true, "standardOutputCheck": true, "taskType": 0, "comparisonMode": 1,
        "answerFileExtension": "res", "testCases": [lemon_case(100, &["1"], &[])],
    });
    task.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    task
}

pub fn lemon(tasks: &[Value]) -> Folder {
    let folder = Folder::new();
    folder
        .file("c/c.cdf", json!({"tasks": tasks}).to_string())
        .file("echo.py", ECHO);
    folder
}

#[test]
fn each_lemon_problem_has_its_own_comparison() {
    let modes = [("lines", 0), ("spaces", 1), ("reals", 3)];
    let folder =
        lemon(&modes.map(|(name, mode)| lemon_task(name, json!({"comparisonMode": mode}))));
    for (output, expected) in [
        ("1.5 2\r\n", "lines:AC spaces:AC reals:AC"),
        (" 1.5  2 \n", "lines:WA spaces:AC reals:AC"),
        ("1.5004\n2\n", "lines:WA spaces:WA reals:AC"),
        ("1.51 2\n", "lines:WA spaces:WA reals:WA"),
    ] {
        folder.case("c/data/a/1", output, "1.5 2\n");
        assert_eq!(verdicts(&folder.json("c -- cat")), expected);
    }
    folder
        .run("c -- cat")
        .says(&format!("c{}reals --case 1", std::path::MAIN_SEPARATOR));
    let ran = folder.json("c/reals -- cat").gives("1:WA");
    assert_limits(&ran.cases()[0], 1500.0, 512 << 10);
}

#[test]
fn a_lemon_test_case_scores_as_its_worst_input_and_its_needs() {
    let cases = [
        lemon_case(20, &["1", "2"], &[]),
        lemon_case(30, &["3"], &[1]),
        lemon_case(50, &["4"], &[]),
    ];
    let folder = lemon(&[lemon_task("a", json!({"testCases": cases}))]);
    for name in ["1", "3", "4"] {
        folder.case(&format!("c/data/a/{name}"), "x", "x");
    }
    folder.case("c/data/a/2", "x", "y");
    for named in ["c", "c/c.cdf", "c/data/a"] {
        folder
            .json(&format!("{named} -- cat"))
            .gives("1:AC 2:WA 3:SKIP 4:AC")
            .scores(50.0, 100.0);
    }
}

#[test]
fn lemon_has_checkers_named_files_and_answers_only() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = lemon(&[
        lemon_task(
            "spj",
            json!({"comparisonMode": 4, "specialJudge": "a\\spj.exe"}),
        ),
        lemon_task(
            "files",
            json!({"standardInputCheck": false, "standardOutputCheck": false}),
        ),
        lemon_task("answers", json!({"taskType": 1})),
    ]);
    folder
        .case("c/data/a/1", "1\n", "1\n")
        .file(
            "c/data/a/spj.py",
            "import sys\nopen(sys.argv[5], 'w').write('35')\nopen(sys.argv[6], 'w').write('close')",
        )
        .file("files.py", "open('a.out', 'w').write(open('a.in').read())")
        .file("mine/1.res", "1\n");
    folder
        .json("c/spj --source echo.py")
        .gives("1:WA")
        .scores(35.0, 100.0)
        .says("close");
    assert_eq!(verdicts(&folder.json("c files.py")), "files:AC");
    folder.json("c/answers --source mine").gives("1:AC");
    folder
        .file("c/c.cdf", [0x20, 0x11, 0x11, 0x27])
        .run("c -- cat")
        .exits(2)
        .says("save it again");
}

/// `cat` fails the tests whose numbers are `wrong`, and the extra one if that is -1.
pub fn uoj(settings: &str, count: i32, wrong: &[i32]) -> Folder {
    let folder = Folder::new();
    let common = "use_builtin_judger on\r\ninput_pre t\r\ninput_suf in\r\noutput_pre t\r\noutput_suf out\r\n";
    folder.file(
        "t/problem.conf",
        format!("{common}n_tests {count}\n{settings}"),
    );
    for number in (1..=count).chain([-1]) {
        let name = if number < 0 {
            "t/ex_t1".into()
        } else {
            format!("t/t{number}")
        };
        folder.case(
            &name,
            "1\n2\n",
            if wrong.contains(&number) { "3" } else { "1 2" },
        );
    }
    folder
}

#[test]
fn uoj_scores_as_its_judger_does() {
    let subtasks = "n_subtasks 3\nsubtask_end_1 1\nsubtask_end_2 2\nsubtask_end_3 3\nsubtask_score_1 20\n\
        subtask_score_2 30\nsubtask_score_3 50\nsubtask_dependence_3 many\nsubtask_dependence_3_1 1";
    for (settings, wrong, score) in [
        ("", &[][..], 100.0),
        ("", &[2], 66.0),
        (
            "point_score_1 34\npoint_score_2 10\npoint_score_3 56",
            &[2],
            90.0,
        ),
        ("n_subtasks 1", &[2], 0.0),
        ("n_ex_tests 1", &[], 100.0),
        ("n_ex_tests 1", &[-1], 97.0),
        ("n_ex_tests 1", &[-1, 1], 66.0),
        (subtasks, &[1], 30.0),
        (subtasks, &[2], 70.0),
    ] {
        uoj(&format!("use_builtin_checker ncmp\n{settings}"), 3, wrong)
            .json("t -- cat")
            .scores(score, 100.0);
    }
}

#[test]
fn uoj_has_limits_for_each_test_and_names_a_mistyped_key() {
    let settings = "use_builtin_checker wcmp\ntime_limit 2\ntime_limit_2 3\nmemeory_limit 512";
    let ran = uoj(settings, 2, &[])
        .json("t -- cat")
        .gives("t1:AC t2:AC")
        .says("memeory_limit");
    assert_limits(&ran.cases()[0], 2000.0, 256 << 10);
    assert_limits(&ran.cases()[1], 3000.0, 256 << 10);
    uoj("", 1, &[]).run("t -- cat").exits(2).says("chk.cpp");
}

#[cfg(unix)]
#[test]
fn a_uoj_interactor_reads_the_solution_from_its_second_argument() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let interactor = "#include <cstdio>\nint main(int, char **argv) { puts(\"5\"); fflush(stdout); int said = 0;\n\
        fscanf(fopen(argv[2], \"r\"), \"%d\", &said); fputs(said == 5 ? \"points 0.404\" : \"wrong answer\", stderr); }";
    uoj("interaction_mode on", 1, &[])
        .file("t/interactor.cpp", interactor)
        .json("t -- head -n 1")
        .gives("t1:WA")
        .scores(40.0, 100.0);
}

#[test]
fn a_cms_task_uses_files_unless_it_says_otherwise() {
    let folder = Folder::new();
    for (number, answer) in ["1 2", "1  2\n\n", "1\n2"].into_iter().enumerate() {
        folder.file(&format!("t/input/input{number}.txt"), "1 2\n");
        folder.file(&format!("t/output/output{number}.txt"), answer);
    }
    let common = "name: t\ntime_limit: 1.5\nmemory_limit: 64\n";
    let ran = folder
        .file("t/task.yaml", common)
        .json("t -- cp input.txt output.txt");
    assert_limits(
        &ran.gives("input0:AC input1:AC input2:WA").cases()[0],
        1500.0,
        64 << 10,
    );

    for (scoring, score, most) in [
        ("total_value: 30", 20.0, 30.0),
        (
            "score_type: GroupMin\nscore_type_parameters: [[10, 1], [90, 2]]",
            10.0,
            100.0,
        ),
        (
            "score_type: GroupMin\nscore_type_parameters: [[40, '000|001'], [60, '.*']]",
            40.0,
            100.0,
        ),
    ] {
        let settings = format!("{common}infile: ''\noutfile: ''\n{scoring}");
        folder
            .file("t/task.yaml", settings)
            .json("t -- cat")
            .scores(score, most);
    }
    folder
        .file("t/check/manager.cpp", "")
        .run("t -- cat")
        .exits(2)
        .says("communication");
}

#[test]
fn a_task_maker_task_is_generated_and_its_claims_are_verified() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let plan = "# sizes\n#ST: 30\n#STNAME: small\n#COPY: gen/first.txt\n2 # two\n#ST: 70\n#STNAME: large\n#STDEP: small\n50\n";
    let checker =
        "import sys\nprint(1.0 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 0.5)";
    let folder = Folder::new();
    folder
        .file(
            "t/task.yaml.orig",
            "title: T\ntime_limit: 2\nmemory_limit: 256\ninfile: ''\noutfile: ''",
        )
        .file("t/gen/GEN", plan)
        .file("t/gen/first.txt", "1\n")
        .file("t/gen/generator.py", "import sys\nprint(sys.argv[1])")
        .file("t/check/checker.py", checker)
        .file("t/sol/grader.py", "import t\nprint(t.answer(int(input())))")
        .file("t/sol/solution.py", "def answer(n): return n")
        .file(
            "t/sol/small.py",
            "# @check-accepted: small\n# @check-partial-score: l*\ndef answer(n): return min(n, 9)",
        );
    folder
        .json("t --source t/sol/small.py")
        .gives("input0:AC input1:AC input2:WA")
        .scores(65.0, 100.0);
    folder.run("verify t").exits(0);
    folder
        .file(
            "t/sol/small.py",
            "# @check-accepted: *\ndef answer(n): return 1",
        )
        .run("verify t")
        .exits(1);
    assert_eq!(
        folder.entries("t"),
        ["check", "gen", "sol", "task.yaml.orig"]
    );
}

#[test]
fn a_library_checker_problem_is_generated_and_held_to_its_hashes() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    // What `sha256sum` gives for "1\n" and for "7\n".
    let one = "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865";
    let seven = "10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58";
    let hashes = json!({"example_00.in": one, "example_00.out": one, "max_00.in": seven, "max_00.out": seven});
    let info = "timelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'max.cpp'\nnumber = 1\n\
        [[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\nfunction = true\n[params]\nMOST = 7\n";
    let program = |head: &str, body: &str| {
        format!("#include <cstdio>\n{head}\nint main(int, char **argv) {{ {body} }}")
    };
    let checker = "return fgetc(fopen(argv[2], \"r\")) != fgetc(fopen(argv[3], \"r\"));";
    let folder = Folder::new();
    folder
        .file("common/random.h", "#define SHIFT(word) (word[0] - '0')\n")
        .file("sample/t/info.toml", info)
        .file("sample/t/hash.json", hashes.to_string())
        .file("sample/t/gen/example_00.in", "1\n")
        .file(
            "sample/t/gen/max.cpp",
            program(
                "#include \"random.h\"\n#include \"../params.h\"",
                "printf(\"%lld\\n\", MOST - SHIFT(argv[1]));",
            ),
        )
        .file(
            "sample/t/verifier.cpp",
            program("#include \"params.h\"", "return getchar() - '0' > MOST;"),
        )
        .file("sample/t/checker.cpp", program("", checker))
        .file(
            "sample/t/sol/correct.cpp",
            program("", "printf(\"%c\\n\", getchar());"),
        )
        .file(
            "sample/t/grader/grader.cpp",
            program(
                "#include \"random.h\"\nint solve();",
                "printf(\"%d\\n\", solve());",
            ),
        )
        .file("sample/t/sol/wa.cpp", "int solve() { return 1; }");
    folder
        .json("sample/t -- cat")
        .gives("example_00:AC max_00:AC");
    folder
        .run("verify sample/t")
        .exits(0)
        .says("hash.json is matched by 4 files");
    folder
        .file("sample/t/gen/example_00.in", "2\n")
        .run("verify sample/t")
        .exits(1)
        .says("example_00.in, example_00.out");
}

#[test]
fn task_makers_own_settings_mean_the_streams() {
    Folder::new()
        .file(
            "t/task.yaml.orig",
            "title: t\ntime_limit: 1\nmemory_limit: 64\n",
        )
        .file("t/input/input0.txt", "1\n")
        .file("t/output/output0.txt", "1\n")
        .json("t -- cat")
        .gives("input0:AC");
}
