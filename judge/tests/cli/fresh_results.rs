//! A stored result is reused only while all that it depends on is the same.

use std::fs;

use crate::kattis::package;
use crate::support::*;
use crate::verify::{ADD, SHELL};

const GRADE: &str = "grade class";
const REUSED: &str = "3 results reused";

/// Changes a file as `cp -p` or an unpacked archive can: its date stays.
pub fn edit_keeping_date(folder: &Folder, name: &str, content: impl AsRef<[u8]>) {
    let date = fs::metadata(folder.path(name)).and_then(|found| found.modified());
    folder.file(name, content);
    if let Ok(date) = date {
        set_date(folder, name, date);
    }
}

pub fn set_date(folder: &Folder, name: &str, date: std::time::SystemTime) {
    let file = fs::File::open(folder.path(name)).unwrap();
    file.set_modified(date).unwrap();
}

/// One right solution, and a compiled checker that runs shell code, for which `$here` is the problem's folder.
fn with_checker(body: &str, args: &str) -> Option<Folder> {
    if !HAS_SANDBOX || !can_sandbox(&["gcc"]) {
        return None;
    }
    let folder = Folder::new();
    let settings = format!("checker = {{ program = \"check\", args = [{args}] }}");
    let body = format!("here=${{1%/*}}; {body}");
    let source = format!(
        "#include <unistd.h>\nint main(int count, char **v) {{\
         execl(\"/bin/sh\", \"sh\", \"-c\", {body:?}, v[0], v[1], v[2], v[3], v[4], 0); }}"
    );
    folder
        .file("judge.toml", SHELL)
        .sum_cases("cases/sum")
        .file("cases/sum/problem.toml", settings)
        .compile("cases/sum/check", &source)
        .file("class/a/sum.sh", ADD);
    Some(folder)
}

#[track_caller]
fn assert_judged_again(folder: &Folder, change: impl FnOnce()) {
    folder.run(GRADE).exits(0).says("a 100 AC");
    folder.run(GRADE).exits(0).says(REUSED);
    change();
    folder.run(GRADE).exits(0).says("a 0 WA");
}

#[test]
fn any_file_that_a_checker_can_read_counts() {
    for name in [
        "rule",
        ".rule",
        "rule~",
        ".hidden/rule",
        "target/rule",
        "3.out",
    ] {
        let Some(folder) = with_checker(&format!("exit $(cat $here/{name})"), "") else {
            return;
        };
        let name = format!("cases/sum/{name}");
        folder.file(&name, "0");
        assert_judged_again(&folder, || edit_keeping_date(&folder, &name, "1"));
    }
}

#[test]
fn links_are_followed_and_a_loop_does_no_harm() {
    let Some(folder) = with_checker("exit $(cat $here/.rules/rule)", "") else {
        return;
    };
    folder
        .file("shared/rule", "0")
        .link("cases/sum/.rules", "../../shared")
        .link("shared/again", ".");
    assert_judged_again(&folder, || edit_keeping_date(&folder, "shared/rule", "1"));
}

#[test]
fn a_file_or_folder_that_appears_counts() {
    let Some(folder) = with_checker("[ ! -e $here/strict ]", "") else {
        return;
    };
    assert_judged_again(&folder, || {
        fs::create_dir(folder.path("cases/sum/strict")).unwrap()
    });
}

#[test]
fn a_file_named_in_args_counts_wherever_it_lies() {
    let Some(folder) = with_checker("exit $(cat $here/${4#*=})", "\"--rule=../../rule\"") else {
        return;
    };
    folder.file("rule", "0");
    assert_judged_again(&folder, || edit_keeping_date(&folder, "rule", "1"));

    let elsewhere = Folder::new();
    let path = elsewhere.file("rule", "0").path("rule");
    let Some(folder) = with_checker("exit $(cat $4)", &format!("{path:?}")) else {
        return;
    };
    assert_judged_again(&folder, || edit_keeping_date(&elsewhere, "rule", "1"));
}

#[test]
fn a_sandboxed_python_checkers_module_counts() {
    if HAS_SANDBOX && can_sandbox(&["python3"]) {
        let folder = Folder::with_sum();
        let checker = "import importlib\nexit(importlib.import_module('ru' + 'le').CODE)";
        folder
            .file("sum/problem.toml", "checker = 'check.py'")
            .file("sum/check.py", checker)
            .file("sum/rule.py", "CODE = 0")
            .file("class/a/sum.py", SUM_PY);
        folder.run("grade class sum").says("a 100 AC");
        folder.run("grade class sum").says(REUSED);
        edit_keeping_date(&folder, "sum/rule.py", "CODE = 1");
        folder.run("grade class sum").says("a 0 WA");
    }
}

#[test]
fn a_large_checker_counts_by_its_content() {
    let Some(folder) = with_checker("exit 0", "") else {
        return;
    };
    let mut checker = fs::read(folder.path("cases/sum/check")).unwrap();
    checker.resize(6 << 20, 0);
    folder.file("cases/sum/check", &checker);
    assert_judged_again(&folder, || {
        let at = memchr::memmem::find(&checker, b"exit 0").unwrap();
        checker[at..][..6].copy_from_slice(b"exit 1");
        edit_keeping_date(&folder, "cases/sum/check", checker)
    });
}

#[test]
fn what_an_interactor_can_read_counts() {
    let Some(folder) = with_checker("cat $1; read sum; exit $(cat $here/rule)", "") else {
        return;
    };
    folder
        .file("cases/sum/problem.toml", "interactor = \"check\"")
        .file("cases/sum/rule", "0");
    assert_judged_again(&folder, || {
        edit_keeping_date(&folder, "cases/sum/rule", "1")
    });
}

#[test]
fn the_cache_and_the_class_may_lie_in_the_problems_folder() {
    let Some(folder) = with_checker("cmp -s $2 $3", "") else {
        return;
    };
    folder.file("cases/sum/class/a/sum.sh", ADD);
    let grade = || {
        let mut judge = folder.judge("grade cases/sum/class");
        Ran::of(judge.env("JUDGE_CACHE", folder.path("cases/sum/cache"))).exits(0)
    };
    grade().says("0 results reused");
    folder.file("cases/sum/class/b/sum.sh", "echo 3");
    grade().says(REUSED);
    folder.file("cases/sum/class/b/sum.sh", ADD);
    grade().says(REUSED).says("b 100 AC");
}

#[test]
fn a_sandboxed_checker_cannot_read_other_cases_so_they_do_not_count() {
    if can_sandbox(&["gcc"]) {
        let folder = Folder::with_sum();
        folder
            .file("sum/problem.toml", "checker = \"check.c\"")
            .file("sum/check.c", "int main(void) { return 0; }")
            .file("class/a/sum.c", SUM_C);
        folder.run("grade class sum").exits(0);
        folder
            .case("sum/3", "0 0\n", "0\n")
            .case("sum/4", "0 1\n", "1\n");
        folder.run("grade class sum").says("2 results reused");
    }
}

#[test]
fn nothing_is_kept_that_was_judged_during_an_edit() {
    for name in ["3.out", "rule"] {
        let Some(folder) = with_checker("cmp -s $2 $3 && [ ! -s $here/rule ]", "") else {
            return;
        };
        let name = format!("cases/sum/{name}");
        let original = folder.file("cases/sum/rule", "").read(&name);
        let [edited, once] = [&name, "once"].map(|name| folder.path(name));
        let edits_once = format!("mkdir {once:?} && echo 0 > {edited:?}; {ADD}");
        let source =
            format!("#include <stdlib.h>\nint main(void) {{ return system({edits_once:?}); }}");
        folder
            .remove("class/a/sum.sh")
            .file("class/a/sum.c", source);
        let grade = || folder.run("grade class --no-sandbox -j 1");
        grade().says(" WA");
        folder.file(&name, original);
        grade().says("a 100 AC");
    }
}

#[test]
fn nothing_is_kept_if_what_the_checker_reads_cannot_be_known() {
    let Some(folder) = with_checker("", "") else {
        return;
    };
    let grade = || {
        let mut judge = folder.judge(GRADE);
        Ran::of(judge.env("JUDGE_CACHE", folder.path("cache"))).exits(0)
    };
    let stored = || folder.tool("find", &["cache", "-path", "*/results/*.json"]);
    let reads_outside = format!("exit $(cat {:?})", folder.path("rule"));
    folder
        .file("rule", "0")
        .file("cases/sum/check.sh", reads_outside)
        .file("cases/sum/problem.toml", "checker = \"check.sh\"");
    grade().says("a 100 AC");
    folder.file("rule", "1");
    grade().says("a 0 WA");
    stored().omits(".json");

    folder.file("cases/sum/problem.toml", "checker = \"check\"");
    grade().says("a 100 AC");
    stored().says(".json");
}

#[test]
fn a_result_is_reused_in_another_language_and_told_in_that() {
    if !HAS_SANDBOX || !can_sandbox(&[]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .sum_cases("cases/sum")
        .file("class/a/sum.sh", "echo 0");
    folder.run(&format!("{GRADE} --locale zh")).exits(0);

    let reused = folder.json(GRADE).says("\"reused\":3").cases();
    let fresh = folder.json(&format!("{GRADE} --fresh")).cases();
    assert_eq!(reused[0]["message"], fresh[0]["message"]);
}

#[test]
fn a_judge_error_is_not_kept() {
    let flags = Folder::new();
    let Some(folder) = with_checker(&format!("[ -e {:?} ] || exit 3", flags.path("well")), "")
    else {
        return;
    };
    folder.run(GRADE).exits(3);
    flags.file("well", "");
    folder.run(GRADE).exits(0).says("a 100 AC");
}

#[test]
fn a_reused_result_names_the_case_where_it_is_now() {
    if !HAS_SANDBOX || !can_sandbox(&[]) {
        return;
    }
    let folder = Folder::new();
    folder
        .file("judge.toml", SHELL)
        .sum_cases("old/sum")
        .file("class/a/sum.sh", "echo 0");
    folder.json("grade class old/sum").says("old/sum/1.in");
    fs::rename(folder.path("old"), folder.path("new")).unwrap();
    let ran = folder.json("grade class new/sum");
    ran.says("\"reused\":3").says("new/sum/1.in").omits("old/");
}

#[test]
fn a_picture_is_drawn_again_by_a_changed_visualizer() {
    let Some(folder) = with_checker("", "") else {
        return;
    };
    folder
        .file("cases/sum/problem.toml", "visualizer = \"draw\"")
        .file("class/a/sum.sh", "echo 0");
    for name in ["first", "second"] {
        folder.script("cases/sum/draw", &format!("echo '<svg id=\"{name}\"/>'"));
        folder.json(&format!("{GRADE} --html a.html")).says(name);
    }
}

/// A package without a time limit, whose first accepted submission counts its runs.
fn measured_package(validator: &str) -> Option<Folder> {
    let cases = [("secret/1", "", ""), ("secret/2", "", "")];
    let folder = package("validation: custom", &cases);
    let program = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body} }}");
    let counts = format!("fputc('.', fopen({:?}, \"a\"));", folder.path("runs"));
    folder
        .file("t/submissions/accepted/a.c", program(&counts))
        .file("t/submissions/accepted/b.c", program("puts(\"b\");"))
        .file("t/output_validators/v/v.c", program(validator));
    has(&["gcc"]).then_some(folder)
}

/// Judges the package, and returns how often that submission ran.
fn runs(folder: &Folder) -> usize {
    folder.file("runs", "");
    folder.run("t --no-sandbox -- cat").says("derived");
    folder.read("runs").len()
}

#[test]
fn a_derived_time_limit_is_measured_again_after_any_change() {
    let Some(folder) = measured_package("return 42;") else {
        return;
    };
    assert_eq!([runs(&folder), runs(&folder)], [2, 0]);
    let changes = [
        (
            "t/output_validators/v/v.c",
            "int main(void) { return getchar(), 42; }".to_owned(),
        ),
        ("judge.toml", "language.c.flags = ['-O0']".to_owned()),
        ("t/data/secret/1.in", "1".to_owned()),
    ];
    for (name, content) in changes {
        folder.file(name, content);
        assert_eq!([runs(&folder), runs(&folder)], [2, 0], "{name}");
    }
}

#[test]
fn a_time_limit_that_was_measured_under_trouble_is_not_remembered() {
    let Some(folder) = measured_package("return getchar() == 'b' ? 0 : 42;") else {
        return;
    };
    assert_eq!([runs(&folder), runs(&folder)], [2, 2]);
    let ran = folder.run("t --no-sandbox -- cat");
    ran.says("rounded up; some runs could not be judged, so it may be too low");
}

#[test]
fn results_from_under_a_tight_ulimit_are_not_reused_without_it() {
    let Some(folder) = with_checker("", "") else {
        return;
    };
    let limited = format!("ulimit -v 7000000 && exec \"$0\" {GRADE}");
    folder
        .tool("sh", &["-c", &limited, JUDGE])
        .says("0 results reused");
    folder.tool("sh", &["-c", &limited, JUDGE]).says(REUSED);
    folder.run(GRADE).says("0 results reused");
}
