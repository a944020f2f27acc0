//! Paths, open files and compilers on Windows.

use std::fs;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use crate::support::*;

/// Like testlib, it opens its files by the narrow names in `argv`.
const CHECKER: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    FILE *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
    int got, wanted;
    if (!fopen(argv[1], "r") || !output || !answer) return 3;
    return fscanf(output, "%d", &got) != 1 || fscanf(answer, "%d", &wanted) != 1 || got != wanted;
}"#;

#[test]
fn long_and_chinese_paths_reach_compilers_and_checkers() {
    let folder = Folder::new();
    let deep = ["第一章 求和", &"d".repeat(120), &"e".repeat(120), "题目"].join("/");
    folder
        .sum_cases(&deep)
        .file(&format!("{deep}/problem.toml"), "checker = \"check.c\"")
        .file(&format!("{deep}/check.c"), CHECKER)
        .file("张三/加法.c", SUM_C);
    for name in ["缓存", "临时"] {
        fs::create_dir(folder.outer(name)).unwrap();
    }
    let mut judge = folder.judge("--format json --time-limit 30s --no-sandbox");
    judge
        .arg(folder.path(&deep.replace('/', r"\")))
        .arg(r"张三\加法.c")
        .env("JUDGE_CACHE", folder.outer("缓存"))
        .env("TMP", folder.outer("临时"));
    Ran::of(&mut judge).gives("1:AC 2:AC 3:AC").omits(r"\\?");
}

#[test]
fn a_rerun_line_is_for_powershell_and_cases_keep_their_names() {
    let folder = Folder::new();
    folder
        .case("it's/secret/1", "1 2", "4")
        .file("a b.py", SUM_PY);
    let ran = folder
        .run(r#""it's" '.\a b.py' --time-limit 30s --no-diagnose"#)
        .exits(1);
    assert!(
        ran.field("rerun")
            .starts_with(r"judge 'it''s' '.\a b.py' --case secret/1"),
        "{}",
        ran.text()
    );
}

#[test]
fn text_mode_passes_unless_bytes_are_compared() {
    let folder = Folder::with_sum();
    folder.file("a.c", SUM_C);
    folder.run("sum a.c --time-limit 30s").exits(0);
    let exact = folder.run("sum a.c --time-limit 30s --compare exact --no-diagnose");
    exact.exits(1).says("only CRLF differs: the output has it");
}

#[test]
fn a_report_that_is_open_elsewhere_is_kept() {
    const SHARE_READING: u32 = 1;
    let folder = Folder::with_sum();
    let command = "sum a.py --time-limit 30s --junit report.xml";
    folder.file("a.py", "print(0)").run(command).exits(1);
    let old = folder.read("report.xml");
    folder.file("a.py", SUM_PY);
    let held = fs::File::options()
        .read(true)
        .share_mode(SHARE_READING)
        .open(folder.path("report.xml"));
    let refused = folder.run(command).says("open in another program");
    assert_ne!(refused.code, Some(0));
    assert_eq!(folder.read("report.xml"), old);

    drop(held);
    folder.run(command).exits(0);
    assert_eq!(folder.entries(""), ["a.py", "report.xml", "sum"]);
    assert!(old.contains("<failure") && !folder.read("report.xml").contains("<failure"));
}

#[test]
fn the_cache_and_the_settings_are_where_windows_keeps_them() {
    let folder = Folder::new();
    folder.file("../roaming/judge/judge.toml", "");
    let mut doctor = folder.judge("doctor");
    doctor
        .env_remove("JUDGE_CACHE")
        .env_remove("XDG_CACHE_HOME")
        .env_remove("XDG_CONFIG_HOME")
        .env("LOCALAPPDATA", folder.outer("local"))
        .env("APPDATA", folder.outer("roaming"))
        .env("PATH", "");
    Ran::of(&mut doctor)
        .exits(0)
        .says("/local/judge")
        .says("/roaming/judge/judge.toml");
}

/// Stands in for an installed tool: it passes its command line on to the real one.
fn forwarder(real: &str) -> String {
    let folders = std::env::var_os("PATH").unwrap();
    let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(real));
    let real = paths.find(|path| path.is_file()).unwrap();
    let home = real.parent().unwrap();
    format!(
        r#"#include <string.h>
        #include <windows.h>
        int main(void) {{
            static char line[32768] = "\"";
            char *typed = GetCommandLineA();
            STARTUPINFOA start = {{sizeof start}};
            PROCESS_INFORMATION made;
            DWORD code;
            SetEnvironmentVariableA("PATH", {home:?});
            strcat(strcat(line, {real:?}), strchr(typed + 1, '"'));
            if (!CreateProcessA(0, line, 0, 0, TRUE, 0, 0, 0, &start, &made)) return 70;
            WaitForSingleObject(made.hProcess, INFINITE);
            GetExitCodeProcess(made.hProcess, &code);
            return code;
        }}"#
    )
}

fn judge_with_only(folder: &Folder, search_path: &Path, arguments: &str) -> Ran {
    let mut judge = folder.judge(&format!("{arguments} --time-limit 30s"));
    for name in ["SystemDrive", "ProgramFiles", "ProgramFiles(x86)"] {
        judge.env(name, folder.path("programs"));
    }
    Ran::of(judge.env("PATH", search_path))
}

#[test]
fn python_is_found_through_py_behind_the_stores_advertisement() {
    let folder = Folder::with_sum();
    folder
        .file("a.py", SUM_PY)
        .compile("bin/python3", "int main(void) { return 9009; }")
        .compile("bin/py", &forwarder("python.exe"));
    judge_with_only(&folder, &folder.path("bin"), "sum a.py").exits(0);
}

#[test]
fn dev_cpps_compiler_is_found_off_the_path() {
    let folder = Folder::with_sum();
    let nowhere = folder.file("a.c", SUM_C).path("nowhere");
    judge_with_only(&folder, &nowhere, "sum a.c").says("install MinGW-w64");
    folder.compile("programs/Dev-Cpp/MinGW64/bin/gcc", &forwarder("gcc.exe"));
    judge_with_only(&folder, &nowhere, "sum a.c").exits(0);
}

#[test]
fn a_zip_cannot_name_a_drive_or_a_device() {
    let folder = Folder::new();
    folder.file("a.py", SUM_PY);
    for name in ["t/C:/1.in", "t/nul.in"] {
        folder.zip("t.zip", &[(name, ""), ("t/1.in", "1 2"), ("t/1.out", "3")]);
        folder.run("t.zip a.py").exits(2).says(name);
    }
}
