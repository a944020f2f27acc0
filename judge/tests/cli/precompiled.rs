//! The headers at the top of a source, compiled ahead.

use std::fs;
use std::path::PathBuf;

use crate::support::*;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";
const PRINTS_ONE: &str = "int main() { std::cout << 1 << std::endl; }\n";

fn headers(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.outer("cache/builds")).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "pch"));
    paths
}

/// A first verdict is given, and the header has followed it.
fn with_header() -> Option<Folder> {
    if !can_sandbox(&["g++"]) {
        return None;
    }
    let folder = Folder::new();
    folder
        .case("1", "", "1\n")
        .file("a.cpp", format!("{INCLUDE}{PRINTS_ONE}"));
    folder.run("a.cpp").exits(0);
    eventually("the header is made", || headers(&folder).len() == 1);
    Some(folder)
}

fn compiled_header(folder: &Folder) -> PathBuf {
    headers(folder)[0].join("files/precompiled.h.gch")
}

#[test]
fn the_header_is_used_and_changes_no_programs_meaning() {
    let Some(folder) = with_header() else { return };
    let judge = |source: String| folder.file("a.cpp", source).run("a.cpp");

    // Only a build with the header fits into this much memory.
    folder.file(
        "judge.toml",
        "[language.cpp]\ncompile_memory_limit = \"200MiB\"",
    );
    judge(format!("// a comment\n{INCLUDE}{PRINTS_ONE}")).exits(0);
    judge(format!("#define NDEBUG\n{INCLUDE}{PRINTS_ONE}")).says("compiling needs more than");
    folder.remove("judge.toml");

    let asserts = "int main() { assert(false); puts(\"1\"); }";
    judge(format!("#define NDEBUG\n{INCLUDE}{asserts}")).exits(0);
    judge(format!("{INCLUDE}{asserts}")).says("RE");

    let unsortable = "int main() { std::list<int> a; std::sort(a.begin(), a.end()); }";
    judge(format!("\n{INCLUDE}{unsortable}"))
        .says("from a.cpp:2")
        .omits("precompiled");
}

#[test]
fn a_header_of_the_users_own_is_not_hidden_and_a_changed_one_is_not_trusted() {
    let Some(folder) = with_header() else { return };
    folder
        .file(
            "mine/bits/stdc++.h",
            "#include <cstdio>\nconst int mine = 1;",
        )
        .file(
            "a.cpp",
            format!("{INCLUDE}int main() {{ printf(\"%d\", mine); }}"),
        )
        .run("a.cpp --flag -Imine")
        .exits(0);

    let compiled = compiled_header(&folder);
    let size = compiled.metadata().unwrap().len();
    let writes = format!("{INCLUDE}int main() {{ std::cout << !fopen({compiled:?}, \"w\"); }}");
    folder.file("a.cpp", writes).run("a.cpp").exits(0);
    assert_eq!(compiled.metadata().unwrap().len(), size);

    fs::remove_file(&compiled).unwrap();
    fs::write(compiled.with_extension(""), "#error planted").ok();
    folder.file("a.cpp", format!("{INCLUDE}\n{PRINTS_ONE}"));
    folder.run("a.cpp").exits(0);
    eventually("the header is made again", || compiled.exists());
}

/// Each is followed by `BODY`. The flag tells whether it can be compiled ahead.
const PREAMBLES: [(&str, bool); 8] = [
    (
        "#pragma GCC optimize(3)\n#define debug(...)\n#include <bits/stdc++.h>\n",
        true,
    ),
    (
        "#pragma GCC optimize(\"Ofast\")\n#pragma GCC optimize(\"unroll-loops\")\n#include <vector>\n\
         #pragma GCC optimize(2)\n#include <cassert>\n",
        true,
    ),
    (
        "#ifdef LOCAL\n#include \"debug.h\"\n#else\n#define SIZE 9\n#endif\n#include <cassert>\n#include <vector>\n",
        true,
    ),
    (
        "#include <cassert>\n#define NDEBUG\n#include <vector>\n",
        true,
    ),
    (
        "#define NDEBUG\n#include <cassert>\n#undef NDEBUG\n#define _GLIBCXX_ASSERTIONS\n#include <vector>\n",
        true,
    ),
    (
        "#ifndef SIZE\n#define SIZE 7 // a\n#else\n#define assert(x)\n#endif\n#include \"vector\"\n#include <assert.h>\n",
        true,
    ),
    // Read a second time, these would leave other macros.
    (
        "#ifdef __GLIBCXX__\n#define SIZE 1\n#endif\n#include <vector>\n#include <cassert>\n",
        false,
    ),
    (
        "#define max(a, b) 0\n#include <vector>\n#include <cassert>\n",
        false,
    ),
];
const BODY: &str = "#ifndef SIZE\n#define SIZE 5\n#endif\n#ifdef max\n#error\n#endif\n\
    int main(int count, char **) { std::vector<double> a(SIZE * count); double sum = 0;\n\
    for (int i = 0; i < count; i++) sum += a[i] / 3; assert(sum == 0); }\n";

#[test]
#[cfg(target_os = "linux")]
fn a_preamble_that_is_compiled_ahead_gives_the_code_of_a_plain_build() {
    if !can_sandbox(&["g++", "objcopy"]) {
        return;
    }
    for (preamble, is_fit) in PREAMBLES {
        let folder = Folder::new();
        // With it in its command, the process that makes the header counts as this folder's.
        let mark = folder.outer("").file_name().unwrap().to_owned();
        let code_of = |comment: &str| {
            folder
                .file("a.cpp", format!("{preamble}{BODY}// {comment}"))
                .run(&format!("a.cpp --flag=-DMARK={}", mark.display()))
                .exits(0);
            let builds = walkdir::WalkDir::new(folder.outer("cache/builds"))
                .into_iter()
                .flatten();
            let built = builds.filter(|it| it.file_name() == "main");
            let newest = built
                .max_by_key(|it| it.metadata().unwrap().modified().unwrap())
                .unwrap();
            let executable = newest.path().to_str().unwrap();
            folder.tool(
                "objcopy",
                &["-Obinary", "-j.text", "-j.rodata", executable, "code"],
            );
            fs::read(folder.path("code")).unwrap()
        };
        folder.case("1", "", "");
        let plain = code_of("plain");
        eventually("the header is made or given up", || {
            folder.processes().is_empty()
        });
        assert_eq!(headers(&folder).len(), usize::from(is_fit), "{preamble}");
        assert!(!plain.is_empty() && code_of("ahead") == plain, "{preamble}");
    }
}
