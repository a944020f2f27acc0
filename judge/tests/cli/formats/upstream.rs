//! Corners in which a format's own judge, by its source, gives a verdict or a score that is easy to miss.

use serde_json::json;

use super::contests::{lemon, lemon_case, lemon_task, uoj};
use super::{polygon, with_cases};
use crate::support::*;

/// A task of four cases, of which `cat` fails the last.
fn cms(file: &str, settings: &str, plan: &str) -> Folder {
    let folder = Folder::new();
    for number in 0..4 {
        folder.file(&format!("t/input/input{number}.txt"), number.to_string());
        folder.file(
            &format!("t/output/output{number}.txt"),
            number.min(2).to_string(),
        );
    }
    folder.file(
        &format!("t/{file}"),
        format!("name: t\ninfile: ''\noutfile: ''\n{settings}"),
    );
    if !plan.is_empty() {
        folder.file("t/gen/GEN", plan);
    }
    folder
}

#[test]
fn cms_and_task_maker_each_read_their_own_file() {
    const PLAN: &str = "#ST: 30\n0\n#ST: 70\n1\n2\n3\n";
    const STATED: &str = "score_type: GroupMin\nscore_type_parameters: [[60, 3], [40, 1]]\n";
    let listed = "score_type: GroupMin\nn_input: 4\nscore_type_parameters: \
        [{max_score: 45, testcases: ['000', '002']}, [55, ['001', '003']]]";
    for (file, settings, plan, score) in [
        ("task.yaml", "", "# ST: 30\n0\n#\tST:70\n1\n2\n3\n", 30.0),
        (
            "task.yaml",
            "",
            "#ST: 30\n # COPY: a b.txt\n#ST: 70\n1\n# COPY:c\n3\n",
            30.0,
        ),
        ("task.yaml", "", "# STEP: 1\n#ST: 100\n0\n1\n2\n3\n", 0.0),
        (
            "task.yaml.orig",
            "",
            "#ST: 100\n0\n# ST: 70\n1\n2\n3\n",
            75.0,
        ),
        ("task.yaml", STATED, PLAN, 30.0),
        ("task.yaml", "score_type: Sum", PLAN, 30.0),
        ("task.yaml", &format!("{STATED}n_input: 4"), PLAN, 60.0),
        ("task.yaml", listed, "", 45.0),
    ] {
        let ran = cms(file, settings, plan).json("t -- cat");
        ran.gives("input0:AC input1:AC input2:AC input3:WA")
            .scores(score, 100.0);
    }
    cms("task.yaml", STATED, PLAN)
        .run("t -- cat")
        .says("add those that are missing");
    cms("task.yaml", "output_only_testcases: '1,2'", "")
        .run("t -- cat")
        .exits(2)
        .says("output_only_testcases");
    cms("task.toml", "time_limit = 1", "")
        .run("t -- cat")
        .exits(2)
        .says("task-maker");
}

#[test]
fn a_task_maker_subtask_is_named_by_all_its_words() {
    let plan = |needed: &str| {
        format!(
            ":SUBTASK 30 n's small\n:COPY input/input0.txt\n:COPY input/input1.txt\n:COPY input/input2.txt\n\
             :STDEP {needed}\n:SUBTASK 70 n large\n:COPY input/input3.txt\n"
        )
    };
    let folder = cms("task.yaml.orig", "", "");
    folder
        .file("t/gen/cases.gen", plan("nlarge"))
        .json("t -- cat")
        .scores(0.0, 100.0);
    folder
        .file("t/gen/cases.gen", plan(""))
        .json("t -- cat")
        .scores(30.0, 100.0);
    folder
        .file("t/gen/cases.gen", plan("large"))
        .run("t -- cat")
        .exits(2)
        .says("nlarge");
}

#[test]
fn task_makers_first_generator_is_its_default() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    Folder::new()
        .file("t/task.yaml.orig", "title: t")
        .file("t/gen/cases.gen", ":GEN first gen/g.py\n:SUBTASK 100\n7\n")
        .file("t/gen/g.py", "import sys\nprint(sys.argv[1])")
        .file("t/sol/solution.py", "print(input())")
        .json("t -- echo 7")
        .gives("input0:AC");
}

#[test]
fn debug_output_is_not_taken_for_a_cms_score() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    cms("task.yaml", "", "")
        .file("t/check/checker.py", "print('1 token read')\nprint(0.0)")
        .json("t --case input0 -- cat")
        .gives("input0:JE");
}

#[test]
fn a_testlib_verdict_may_follow_any_amount_of_debug_output() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = with_cases(&["1"]);
    folder.file("t/problem.toml", "checker = 'c.py'");
    for (lines, verdict, code, score) in [
        (1, "points 0.5 half", 7, 50.0),
        (5000, "points 0.5 half", 7, 50.0),
        (5000, "wrong answer half", 0, 0.0),
    ] {
        let checker = format!(
            "import sys\nprint('read a token\\n' * {lines} + '{verdict}', file=sys.stderr)\nsys.exit({code})"
        );
        let ran = folder.file("t/c.py", checker).json("t -- cat");
        ran.gives("1:WA")
            .scores(score, 100.0)
            .says("half")
            .omits("read a token");
    }
}

#[test]
fn uojs_subtasks_follow_its_judger() {
    const THREE: &str = "use_builtin_checker ncmp\nn_subtasks 3\nsubtask_end_1 1\nsubtask_end_2 2\n\
        subtask_score_1 10\nsubtask_score_2 30\nsubtask_score_3 60\n";
    for (settings, wrong, score) in [
        ("subtask_type_3 min\nsubtask_dependence_3 1", 1, 30.0),
        (
            "subtask_type_2 min\nsubtask_dependence_2 1\nsubtask_type_3 min\nsubtask_dependence_3 2",
            1,
            0.0,
        ),
        (
            "subtask_type_2 min\nsubtask_dependence_2 1\nsubtask_dependence_3 2",
            1,
            0.0,
        ),
        (
            "subtask_dependence_3 many\nsubtask_dependence_3_1 0\nsubtask_dependence_3_2 1",
            1,
            90.0,
        ),
        ("subtask_end_3 3", 4, 40.0),
        (
            "score_type real-1\nsubtask_score_1 9.5\nsubtask_score_2 30.5",
            2,
            69.5,
        ),
    ] {
        uoj(&format!("{THREE}{settings}"), 4, &[wrong])
            .json("t -- cat")
            .scores(score, 100.0);
    }
}

#[test]
fn uoj_rounds_each_subtasks_share_down() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    // It gives the share that the answer states.
    let checker = "#include <cstdio>\nint main(int, char **argv) { double share = 0;\n\
        fscanf(fopen(argv[3], \"r\"), \"%lf\", &share); fprintf(stderr, \"points %f\", share); }";
    let subtasks = "n_subtasks 2\nsubtask_end_1 2\nsubtask_score_1 3\nsubtask_score_2 97\n\
        subtask_type_2 min\nsubtask_dependence_2 1\n";
    for (settings, score) in [
        ("", 48.0),
        ("subtask_type min", 48.0),
        ("subtask_type_1 min", 24.0),
    ] {
        uoj(&format!("{subtasks}{settings}"), 3, &[])
            .file("t/chk.cpp", checker)
            .file("t/t1.out", "0.5")
            .file("t/t2.out", "0.25")
            .json("t -- cat")
            .scores(score, 100.0);
    }
}

#[test]
fn an_input_that_the_settings_pass_over_is_named() {
    cms("task.yaml", "n_input: 3", "")
        .run("t -- cat")
        .exits(0)
        .says("input3.txt, which was not judged");
    uoj("use_builtin_checker ncmp", 1, &[])
        .run("t -- cat")
        .exits(0)
        .says("ex_t1.in, which was not judged");
    polygon("", "<checker name='std::wcmp.cpp'/>")
        .file("t/tests/04", "")
        .run("t -- cat")
        .says("04, which was not judged");
    Folder::new()
        .file("t/problem.yaml", "limits: {time_limit: 1}")
        .file("t/data/secret/1.in", "")
        .file("t/data/secret/1.ans", "")
        .file("t/data/2.in", "")
        .run("t -- cat")
        .says("2.in, which was not judged");
}

#[test]
fn lemon_wants_no_fewer_line_breaks_at_the_end() {
    let folder = lemon(&[lemon_task("a", json!({"comparisonMode": 0}))]);
    for (output, answer, verdict) in [
        ("3", "3\n", "1:WA"),
        ("3\n", "3", "1:AC"),
        ("3\n\n\n", "3\r\n", "1:AC"),
        ("3\n", "3\n\n", "1:WA"),
        ("3\n \n", "3\n", "1:WA"),
    ] {
        folder
            .case("c/data/a/1", output, answer)
            .json("c/a -- cat")
            .gives(verdict);
    }
}

#[test]
fn a_lemon_test_case_that_needs_a_partial_one_gets_whole_points() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let cases = [lemon_case(3, &["1"], &[]), lemon_case(97, &["2"], &[1])];
    let task = json!({"comparisonMode": 5, "specialJudge": "a/spj", "testCases": cases});
    lemon(&[lemon_task("a", task)])
        .case("c/data/a/1", "", "points 0.5")
        .case("c/data/a/2", "", "ok, all right")
        .file(
            "c/data/a/spj.py",
            "import sys\nsys.stderr.write(open(sys.argv[3]).read())",
        )
        .json("c/a -- cat")
        .gives("1:WA 2:AC")
        .scores(33.0, 100.0);
}

#[test]
fn hustoj_groups_cases_only_with_marks_and_scales_those_to_100() {
    with_cases(&["a", "b.1", "b.2x", "c"])
        .file("t/append.pas", "")
        .json("t -- cat")
        .scores(75.0, 100.0);
    with_cases(&["a[150]", "b[50]x"])
        .json("t -- cat")
        .scores(75.0, 100.0);
    with_cases(&["b", "b-1[80]", "b.2x"])
        .json("t -- cat")
        .scores(80.0, 100.0);
}

#[test]
fn a_hustoj_special_judge_needs_no_expected_output() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    Folder::new()
        .file("t/1.in", "a")
        .file("t/spj.py", "")
        .json("t -- cat")
        .gives("1:AC");
}

#[test]
fn cargo_competes_float_counts_lines_and_no_case_hides_another() {
    let cases =
        r#"[{in: "1", out: "1.05\n"}, {in: "1\n\n", out: "1\n"}, {in: "1\n ", out: "1\n\n"}]"#;
    let folder = Folder::new();
    folder.file(
        "a.yml",
        format!("type: Batch\nmatch: {{Float: {{absolute_error: 0.1}}}}\ncases: {cases}"),
    );
    folder.json("a.yml -- cat").gives("1:AC 2:WA 3:AC");

    folder
        .file(
            "a.yml",
            "type: Batch\nmatch: Lines\nextend: [{type: Text, path: t, in: '*.in', out: '*.out'}]",
        )
        .case("t/small/1", "", "")
        .case("t/large/1", "", "")
        .run("a.yml -- cat")
        .exits(2)
        .says("would both be the case `1`");
}

#[test]
fn an_oversized_problem_toml_is_told_how_to_shrink() {
    with_cases(&["1"])
        .file("t/problem.toml", "\n".repeat(2 << 20))
        .run("t -- cat")
        .exits(2)
        .says("a folder or a glob");
}
