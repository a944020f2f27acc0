//! A build is used again only while all that went into it is the same.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::support::*;

fn set_long_ago(path: &Path) {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let file = fs::File::open(path).unwrap();
    file.set_modified(long_ago).unwrap();
}

impl Folder {
    /// Writes a file, and gives it the same date long ago each time.
    pub fn backdate(&self, name: &str, content: &str) -> &Self {
        self.file(name, content);
        set_long_ago(&self.path(name));
        self
    }

    /// Holds the problem `t`, and `a.c`, which passes if the header defines `CODE` as 0.
    fn with_header(name: &str) -> Self {
        let folder = Self::new();
        let name = name.replace("$PWD/", folder.path("").to_str().unwrap());
        let source = format!("#include \"{name}\"\nint main(void) {{ return CODE; }}");
        folder.case("t/1", "", "").file("a.c", source);
        folder
    }

    /// The files and folders in the cache whose names are wanted.
    fn in_cache(&self, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.outer("cache")).into_iter();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().into_path()).collect();
        paths.retain(|path| wanted(path.file_name().unwrap().to_str().unwrap()));
        paths
    }

    /// Runs the judge, and checks that it found its build in the cache.
    #[track_caller]
    fn assert_reuses_build(&self, arguments: &str) {
        // Each build makes a draft there.
        let last_build = || {
            let builds = &self.in_cache(|name| name == "builds")[0];
            builds.metadata().unwrap().modified().unwrap()
        };
        // What is built within a clock tick of an edit is not kept, and other tests may share the system.
        let reused = (0..3).any(|_| {
            let before = last_build();
            self.run(arguments);
            last_build() == before
        });
        assert!(reused, "`judge {arguments}` builds every time");
    }

    #[track_caller]
    fn assert_follows(&self, header: &str, flags: &str) {
        let arguments = format!("t --source a.c {flags}");
        self.backdate(header, "#define CODE 0");
        self.json(&arguments).gives("1:AC");
        self.assert_reuses_build(&arguments);
        self.backdate(header, "#define CODE 1");
        self.json(&arguments).gives("1:RE");
    }
}

#[test]
fn a_shared_header_counts_by_content_wherever_it_lies() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    for (name, header, flags) in [
        ("code.h", "inc/code.h", ""),
        (".hidden/code.h", "inc/.hidden/code.h", ""),
        ("linked/code.h", "elsewhere/code.h", "--no-sandbox"),
        ("$PWD/far away/code.h", "far away/code.h", "--no-sandbox"),
    ] {
        let folder = Folder::with_header(name);
        folder
            .file("judge.toml", "include = [\"inc\"]")
            .link("inc/linked", "../elsewhere");
        folder.assert_follows(header, flags);
    }
}

#[test]
fn files_that_a_users_own_command_names_count() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::with_header("code.h");
    let settings = format!(
        "[language.c]\ncompile = [\"gcc\", \"-I{0}first\", \"@{0}flags\", \"-o\", \"main\", \"{{sources}}\"]",
        folder.path("").display()
    );
    let flags = format!("-I{}", folder.path("second").display());
    folder
        .file("judge.toml", settings)
        .backdate("flags", &flags);
    folder.assert_follows("second/code.h", "--no-sandbox");
    let judge = || folder.json("t --source a.c --no-sandbox");
    folder.backdate("first/code.h", "#ifndef CODE\n#define CODE 0\n#endif");
    judge().gives("1:AC");
    folder.backdate("flags", "-DCODE=1");
    judge().gives("1:RE");
}

#[test]
fn the_order_of_include_folders_counts() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::with_header("code.h");
    folder
        .file("right/code.h", "#define CODE 0")
        .file("wrong/code.h", "#define CODE 1");
    for (order, verdict) in [("'right', 'wrong'", "1:AC"), ("'wrong', 'right'", "1:RE")] {
        folder.file("judge.toml", format!("include = [{order}]"));
        folder.json("t --source a.c").gives(verdict);
    }
}

#[test]
fn a_header_that_was_missed_counts_once_it_appears() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::with_header("$PWD/far/outer.h");
    let arguments = "t --source a.c --no-sandbox";
    let outer =
        "#if __has_include(\"extra.h\")\n#define CODE 0\n#else\n#include \"code.h\"\n#endif";
    folder
        .file("judge.toml", "include = [\"inc\"]")
        .file("inc/code.h", "#define CODE 0");
    folder.run(arguments).exits(1).says("CE t");
    folder.backdate("far/outer.h", outer);
    for (name, verdict) in [("unused", "1:AC"), ("code", "1:RE"), ("extra", "1:AC")] {
        folder.backdate(&format!("far/{name}.h"), "#define CODE 1");
        folder.json(arguments).gives(verdict);
    }
}

#[test]
fn rust_follows_a_file_that_it_includes() {
    if !has(&["rustc"]) {
        return;
    }
    let folder = Folder::new();
    let arguments = "t --source a.rs --no-sandbox";
    let table = folder.path("far/table");
    let source = format!("fn main() {{ print!(\"{{}}\", include_str!({table:?})) }}");
    folder.case("t/1", "", "1").file("a.rs", source);
    folder
        .backdate("far/table", "1")
        .json(arguments)
        .gives("1:AC");
    folder.assert_reuses_build(arguments);
    folder
        .backdate("far/table", "2")
        .json(arguments)
        .gives("1:WA");
}

#[test]
fn a_file_edited_during_the_build_is_built_again() {
    let folder = Folder::new();
    let data = folder.path("data");
    let data = data.display();
    folder.script(
        "copy",
        &format!("cp {data} out; echo 'out: {data}' > $1; echo new > {data}"),
    );
    let settings = "[language.toy]\nextensions = ['toy']\ncompile = ['./copy', '{dependencies}']\nrun = ['cat', '{dir}/out']";
    folder
        .file("judge.toml", settings)
        .file("a.toy", "")
        .file("data", "old")
        .case("t/1", "", "old");
    folder.json("t --source a.toy --no-sandbox").gives("1:AC");
    folder.json("t --source a.toy --no-sandbox").gives("1:WA");
}

#[test]
fn a_damaged_build_is_made_again() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.file("a.c", SUM_C).run("sum --source a.c").exits(0);
    let executable = &folder.in_cache(|name| name == "main")[0];
    fs::write(executable, "").unwrap();
    folder.run("sum --source a.c").exits(0);
    fs::remove_file(executable).unwrap();
    folder.run("sum --source a.c").exits(0);
    fs::write(&folder.in_cache(|name| name.ends_with(".build"))[0], "?").unwrap();
    folder.run("sum --source a.c").exits(0);
}

#[test]
fn a_mistake_in_the_source_is_compiled_once() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.file("a.c", "int x = ;");
    folder.run("sum --source a.c").exits(1).says("a.c:1:9");
    folder.assert_reuses_build("sum --source a.c");
}

#[test]
fn a_file_out_of_sight_is_explained_in_either_language() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder
        .file("a.c", "#include \"notes.txt\"")
        .file("notes.txt", "");
    let english = "sum --source a.c";
    let chinese = "sum --source a.c --locale zh";

    folder
        .run(english)
        .says("notes.txt is out of the compiler's sight");
    folder
        .run(chinese)
        .says("编译器看不到 notes.txt")
        .says("a.c:1:10");
}

/// A class of one, whose program prints nothing, and a problem with the checker `check`.
fn with_checker() -> Folder {
    let folder = Folder::new();
    folder
        .file("judge.toml", crate::verify::SHELL)
        .file("class/s/t.sh", "true")
        .case("cases/t/1", "", "")
        .file("cases/t/problem.toml", "checker = \"check\"");
    folder
}

#[test]
fn a_checker_follows_the_scripts_that_it_loads() {
    for place in ["verdict.sh", "../../verdict.sh"] {
        let folder = with_checker();
        folder.script("cases/t/check", &format!(". \"${{0%check}}{place}\""));
        for (code, row) in [(0, "s 100 AC"), (1, "s 0 WA")] {
            folder.backdate(&format!("cases/t/{place}"), &format!("exit {code}"));
            folder.run("grade class --no-sandbox").says(row);
        }
    }
}

#[test]
fn results_of_a_script_that_loads_files_from_elsewhere_are_not_reused() {
    let folder = Folder::new();
    let source = format!(". {}", folder.path("library.sh").display());
    folder
        .file("judge.toml", crate::verify::SHELL)
        .file("class/s/t.sh", source)
        .case("cases/t/1", "", "1");
    for (library, row) in [("echo 1", "s 100 AC"), ("echo 2", "s 0 WA")] {
        folder.backdate("library.sh", library);
        folder.run("grade class --no-sandbox").says(row);
    }
}

#[test]
fn a_build_clears_the_drafts_of_killed_judges_and_no_others() {
    let folder = Folder::new();
    let settings =
        "[language.toy]\nextensions = ['toy']\ncompile = ['sh', '{source}']\nrun = ['true']";
    let started = folder.path("started");
    folder
        .case("t/1", "", "")
        .file("judge.toml", settings)
        .file("slow.toy", format!("touch {started:?}; sleep 25"))
        .file("quick.toy", "");
    let build_another = || folder.run("t --no-sandbox --source quick.toy").exits(0);
    let drafts = || folder.in_cache(|name| name.starts_with("judge-"));

    let mut slow = folder.start("t --no-sandbox --source slow.toy");
    eventually("the compiler starts", || started.exists());
    let users_own = "../cache/builds/judge-0123456789abcdef";
    folder.file(&format!("{users_own}/notes"), "mine");
    build_another();
    assert_eq!(drafts().len(), 2, "a living judge keeps its draft");

    slow.0.kill().unwrap();
    slow.exit_code();
    build_another();
    assert_eq!(drafts().len(), 1);
    assert_eq!(folder.entries(users_own), ["notes"]);
}

#[test]
fn unused_records_of_builds_and_hashes_are_pruned() {
    let folder = Folder::new();
    folder
        .case("t/1", "", "")
        .file(
            "judge.toml",
            "[language.toy]\nextensions = ['toy']\nrun = ['true']",
        )
        .file("a.toy", "")
        .script("large", "")
        .tool("sh", &["-c", "yes '#' | head -n 1500000 >> large"]);
    let records = |ending: &str| folder.in_cache(|name| name.ends_with(ending));
    // The hash of a file that was just written is not kept.
    eventually("both kinds of record are stored", || {
        folder.run("t --no-sandbox --source a.toy").exits(0);
        folder.run("t -- ./large").exits(0);
        !records(".build").is_empty() && !records(".hash").is_empty()
    });

    for path in folder.in_cache(|_| true) {
        set_long_ago(&path);
    }
    folder.run("t -- true").exits(0);
    assert_eq!(folder.entries("../cache/builds"), ["CACHEDIR.TAG"]);
}
