//! A program means to the judge what it means to its own compiler, in seeded random layouts.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::*;

const LAYOUTS: u8 = 12;
const PARTS: usize = 5;

/// A project below `top`, whose program prints a number from each of its parts.
struct Project<'a> {
    folder: &'a Folder,
    random: TestRng,
    /// The folders that parts may lie in, as the main source in `top/app` names them.
    places: &'a [&'a str],
}

impl Project<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn place(&mut self) -> &str {
        let index = self.below(self.places.len());
        self.places[index]
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        self.folder.file(&format!("top/app/{name}"), text);
    }

    fn cpp(&mut self) -> String {
        let mut includes = String::from("#include <cstdio>\n#define TEXT(x) #x\n");
        for part in 0..PARTS {
            let (place, value) = (self.place().to_owned(), self.below(1000));
            let (header, name) = (format!("{place}p{part}.h"), format!("v{part}"));
            self.write(&header, format!("#pragma once\nint {name} = {value};\n"));
            includes += &match self.below(6) {
                0 => format!("#include \"{header}\"\n#include \"./{header}\"\n"),
                1 => format!("#include TEXT({header})\n"),
                2 => format!(
                    "#if __has_include(TEXT({header}))\n#include TEXT({header})\n#else\nint {name};\n#endif\n"
                ),
                3 => {
                    self.write(
                        &format!("{place}in{part}/all"),
                        format!("#include \"../p{part}.h\"\n"),
                    );
                    format!("#include \"{place}in{part}/all\"\n")
                }
                4 => {
                    self.folder.link(&format!("top/app/link{part}.h"), &header);
                    format!("#include \"link{part}.h\"\n#include \"{header}\"\n")
                }
                _ => format!("#inc\\\nlude /* split */ \"{header}\"\n"),
            };
        }
        let prints: String = (0..PARTS)
            .map(|part| format!("printf(\"%d \", v{part});"))
            .collect();
        format!("{includes}int main() {{ {prints} }}\n")
    }

    fn python(&mut self) -> String {
        let mut source =
            String::from("import importlib, os, sys\nhere = os.path.dirname(__file__)\n");
        for part in 0..PARTS {
            let (place, name) = (self.place().to_owned(), format!("p{part}"));
            let text = format!("V = {}\n", self.below(1000));
            source += &format!("sys.path.append(os.path.join(here, '{place}'))\n");
            let kind = self.below(6);
            match kind {
                0..3 => self.write(&format!("{place}{name}.py"), text),
                _ => self.write(&format!("{place}k{part}/deep/{name}.py"), text),
            }
            let start = format!("{place}k{part}/__init__.py");
            source += &match kind {
                0 => format!("import sys, \\\n    {name}\n"),
                1 => format!("{name} = importlib.import_module('p' + str({part}))\n"),
                2 => {
                    self.folder.link(
                        &format!("top/app/link{part}.py"),
                        format!("{place}{name}.py"),
                    );
                    format!("import link{part} as {name}\n")
                }
                3 => {
                    self.write(
                        &format!("{place}k{part}/deep/__init__.py"),
                        format!("__all__ = ['{name}']"),
                    );
                    format!("from k{part}.deep import *\n")
                }
                4 => {
                    self.write(&start, "__path__.append(__path__[0] + '/deep')");
                    format!("from k{part} import {name}\n")
                }
                _ => {
                    self.write(&start, format!("from .deep import {name}"));
                    format!("from k{part} import {name}\n")
                }
            };
            source += &format!("print({name}.V)\n");
        }
        source
    }
}

/// Even seeds are the user's own sources, whose parts may lie anywhere. Odd ones go by `--source`.
fn assert_like_native(name: &str, source: fn(&mut Project) -> String, native: fn(&Folder) -> Ran) {
    for seed in 0..LAYOUTS {
        let folder = Folder::new();
        let (places, flag): (&[&str], _) = match seed % 2 {
            0 => (&["", "lib/", "../", "../kit/a/", "../../far/"], ""),
            _ => (&["", "lib/", "lib/a/b/"], "--source"),
        };
        let mut project = Project {
            folder: &folder,
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
            places,
        };
        project.write("notes.txt", "");
        let text = source(&mut project);
        project.write(name, &text);
        let printed = native(&folder).stdout;
        assert_eq!(printed.split_whitespace().count(), PARTS);

        folder.case("top/app/test/1", "", printed);
        let ran = folder.run(&format!("top/app/test {flag} top/app/{name}"));
        assert_eq!(ran.code, Some(0), "seed {seed}:\n{text}\n{}", ran.text());
    }
}

#[test]
fn cpp_layouts() {
    if can_sandbox(&["g++"]) {
        assert_like_native(
            "a.cpp",
            |project| project.cpp(),
            |folder| {
                folder.tool("g++", &["top/app/a.cpp", "-o", "native"]);
                folder.tool(folder.path("native").to_str().unwrap(), &[])
            },
        );
    }
}

#[test]
fn python_layouts() {
    if can_sandbox(&["python3"]) {
        let native = |folder: &Folder| folder.tool("python3", &["-B", "top/app/a.py"]);
        assert_like_native("a.py", |project| project.python(), native);
    }
}

#[test]
fn two_headers_with_one_text_stay_two() {
    if !can_sandbox(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    let source = "int main(void) { return 2\n#include \"x/one.h\"\n#include \"y/one.h\"\n; }";
    folder.case("t/1", "", "").file("a.c", source);
    folder
        .backdate("x/one.h", "#pragma once\n-1\n")
        .file("y/one.h", "#pragma once\n-1\n");
    folder.run("t a.c").exits(0);
    folder.run("t --source a.c").exits(0);
}

#[test]
fn a_students_program_may_have_several_sources() {
    if !can_sandbox(&["g++", "javac"]) {
        return;
    }
    let main_cpp = "#include <cstdio>\nint add(int, int);\n\
        int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    let main_java = "public class Sum { public static void main(String[] x) {\
        var in = new java.util.Scanner(System.in); System.out.println(Add.of(in.nextInt(), in.nextInt())); } }";
    let add_java = "class Add { static int of(int a, int b) { return a + b; } }";
    let folder = Folder::with_sum();
    folder
        .file("class/cpp/sum.cpp", main_cpp)
        .file(
            "class/cpp/lib/add.cpp",
            "int add(int a, int b) { return a + b; }",
        )
        .file("class/cpp/draft.cpp", "nonsense")
        .file("class/cpp/other.cpp", "int main() {}")
        .file("class/java/Sum.java", main_java)
        .file("class/java/Add.java", add_java)
        .file("class/renamed/Sum.java", main_java)
        .file("class/renamed/Helpers.java", add_java);
    let ran = folder.run("grade class sum").exits(0);
    ran.says("cpp 100 AC")
        .says("java 100 AC")
        .says("renamed 100 AC")
        .says("draft.cpp")
        .says("other.cpp")
        .omits("add.cpp")
        .omits(".java");
}

#[test]
fn a_source_that_is_not_utf_8_still_finds_what_lies_above_it() {
    if !can_sandbox(&["g++"]) {
        return;
    }
    let source = "#include <cstdio>\n#include \"word.h\"\n#include \"../lib/end.h\"\nint main() { puts(WORD END); }";
    let folder = Folder::new();
    folder
        .case("a/test/1", "", "你好!")
        .file("lib/end.h", "#define END \"!\"");
    folder
        .file("a/word.h", gbk("#define WORD \"你好\""))
        .file("a/a.cpp", source);
    folder.run("a/a.cpp").exits(0);
    folder
        .file("a/a.cpp", utf16(source))
        .run("a/a.cpp")
        .exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_users_script_reads_modules_but_no_case_or_private_file() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .case("a/test/1", "", "3")
        .case("b/test/1", "", "3")
        .link("a/answer.py", "test/1.out");
    folder
        .file("notes.txt", "3")
        .file(".keys/key.py", "3")
        .file("kit/three.py", "3");
    for (name, code) in [
        ("kit/three.py", 0),
        ("a/test/1.out", 1),
        ("b/test/1.out", 1),
        ("a/answer.py", 1),
        ("notes.txt", 1),
        (".keys/key.py", 1),
    ] {
        let source = format!("print(open({:?}).read())", folder.path(name));
        folder.file("a/a.py", source).run("a/a.py").exits(code);
    }
}

#[test]
fn the_users_own_sanitizer_flags_work() {
    if HAS_SANDBOX && can_sandbox(&["gcc"]) {
        let folder = Folder::with_sum();
        folder
            .file("a.c", SUM_C)
            .run("sum a.c --flag=-fsanitize=address,undefined")
            .exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_compiler_that_cannot_start_is_no_compile_error() {
    let folder = Folder::with_sum();
    folder.script(
        "bin/gcc",
        "case $1 in -v|--version) ;; *) echo 'cc1: not found' >&2; exit 1;; esac",
    );
    folder.file("class/s/sum.c", SUM_C);
    let path = format!("{}:/usr/bin:/bin", folder.path("bin").display());
    let ran = Ran::of(
        folder
            .judge("grade class sum --no-sandbox")
            .env("PATH", path),
    );
    ran.exits(3)
        .says("cannot build even an empty program")
        .says("cc1: not found");
}

#[test]
fn kotlins_main_may_stand_in_an_object() {
    if can_sandbox(&["kotlinc"]) {
        let source = "object Main { @JvmStatic fun main(args: Array<String>) { println(3) } }";
        Folder::new()
            .case("t/1", "", "3")
            .file("a.kt", source)
            .run("t a.kt")
            .exits(0);
    }
}
