//! The settings that need no trust. This is an allow-list, so a key that is added later needs it.

use regex::bytes::RegexBuilder;
use toml::{Table, Value};

const KEYS: [&str; 2] = ["default_language", "bundle_keeps"];
const LANGUAGE_KEYS: [&str; 6] = [
    "name",
    "std",
    "time_factor",
    "compile_time_limit",
    "compile_memory_limit",
    "out_of_memory",
];

/// None of these names a file, and a macro's value has no room for a statement.
const GCC_FLAGS: &[&str] = &[
    r"-[DU] ?\w+(=[\w.+-]*)?",
    r"-O([0-3sgz]|fast)?|-g(gdb)?[0-3]?|-std=[\w+:]+",
    r"-W[\w+=-]+|-w|-pedantic(-errors)?",
    r"-pipe|-pthread|-static(-libgcc|-libstdc\+\+)?|-lm",
    r"-m(arch|tune)=[\w.-]+|-m(32|64|avx\w*|sse[\w.]*|bmi2?|popcnt|lzcnt|fma)",
    r"-f(no-)?sanitize(-recover)?=[a-z,-]+|-fno-[a-z-]+",
    r"-f(wrapv|trapv|permissive|openmp|fast-math|unroll-loops|(un)?signed-char)",
    r"-fstack-protector[a-z-]*|-fdiagnostics-color(=\w+)?",
    r"-f(max-errors|constexpr-[a-z-]+|template-depth|(exec|input)-charset)=[\w-]+",
    r"-Wl,(--stack[=,]|-stack_size,|-z,stack-size=)\w+",
];
const RUST_FLAGS: &[&str] = &[
    r"-[Og]|-[AWD] ?[\w:-]+|--cfg[= ]\w+",
    r"-C ?(opt-level|debuginfo|overflow-checks|debug-assertions|target-cpu)(=[\w-]+)?",
];
const JAVA_FLAGS: &[&str] = &[r"-g|-nowarn|-Werror|-Xlint(:[\w,-]+)?|--release[= ]\d+"];
const PASCAL_FLAGS: &[&str] = &[r"-[duM]\w+|-O[1-4]|-C[irot]+|-gl?"];

/// Each entry of a settings file that could run a command or read a file, as `key = value`.
pub fn risky_entries(settings: &Table) -> Vec<String> {
    let mut risky = Vec::new();
    collect(settings, &[], &mut risky);
    risky
}

fn collect(table: &Table, parents: &[&str], risky: &mut Vec<String>) {
    for (key, value) in table {
        let path = [parents, &[key.as_str()]].concat();
        match value {
            Value::Table(inner) => collect(inner, &path, risky),
            _ if is_harmless(&path, value) => {}
            _ => risky.push(format!("{} = {value}", path.join("."))),
        }
    }
}

fn is_harmless(path: &[&str], value: &Value) -> bool {
    match *path {
        ["include"] => value.as_array().is_some_and(Vec::is_empty),
        [key] => KEYS.contains(&key),
        ["language", language, "flags"] => are_harmless_flags(language, value),
        ["language", _, "precompile"] => value.as_str() == Some(""),
        ["language", _, key] => LANGUAGE_KEYS.contains(&key),
        _ => false,
    }
}

fn are_harmless_flags(language: &str, flags: &Value) -> bool {
    let allowed = match language {
        "c" | "cpp" => GCC_FLAGS,
        "rust" => RUST_FLAGS,
        "java" => JAVA_FLAGS,
        "pascal" => PASCAL_FLAGS,
        _ => &[],
    };
    let Ok(flags) = flags.clone().try_into::<Vec<String>>() else {
        return false;
    };
    // An option and its value may be one string or two.
    let line: String = flags.iter().map(|flag| format!("{flag} ")).collect();
    let pattern = format!(r"\A(({}) )*\z", allowed.join("|"));
    let pattern = RegexBuilder::new(&pattern).unicode(false).build();
    pattern.is_ok_and(|pattern| pattern.is_match(line.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needs_trust(text: &str) -> bool {
        !risky_entries(&text.parse().unwrap()).is_empty()
    }

    #[test]
    fn the_flags_that_contestants_use_need_no_trust() {
        for (language, flags) in [
            (
                "cpp",
                r#""-DLOCAL", "-D", "N=100", "-O2 -Wall -Wextra", "-g""#,
            ),
            (
                "cpp",
                r#""-fsanitize=address,undefined", "-D_GLIBCXX_DEBUG""#,
            ),
            ("c", r#""-Wl,--stack=268435456", "-lm", "-march=native""#),
            ("rust", r#""--cfg", "local", "-Copt-level=3""#),
            ("java", r#""-Xlint:all""#),
            ("go", ""),
        ] {
            let text = format!("[language.{language}]\nflags = [{flags}]");
            assert!(!needs_trust(&text), "{text}");
        }
    }

    #[test]
    fn a_flag_that_can_load_code_or_name_a_file_needs_trust() {
        for (language, flag) in [
            ("cpp", "-fplugin=./x.so"),
            ("cpp", "-Wall -wrapper sh"),
            ("cpp", "-Wl,-plugin,x"),
            ("cpp", "-Wp,-include,x"),
            ("cpp", "-Wa,x"),
            ("cpp", "-B."),
            ("cpp", "-I/home"),
            ("cpp", "@more"),
            ("cpp", "-specs=x"),
            ("cpp", "-O2 evil"),
            ("cpp", "-Dmain=f(){};int/**/g"),
            ("cpp", "-O2\n-B."),
            ("rust", "-Clinker=x"),
            ("java", "-J-javaagent:x"),
            ("kotlin", "-Dkotlin.home=x"),
            ("pascal", "-Dlocal"),
        ] {
            let text = format!("[language.{language}]\nflags = [{flag:?}]");
            assert!(needs_trust(&text), "{text}");
        }
    }

    #[test]
    fn a_key_that_is_not_listed_needs_trust() {
        for text in [
            "include = ['lib']",
            "template = 'start'",
            "added_later = true",
            "language.c.env.name = 'x'",
            "language.c.extensions = ['out']",
            "language.cpp.precompile = '/etc/passwd'",
            "tool.gcc.read = ['/']",
        ] {
            assert!(needs_trust(text), "{text}");
        }
        assert!(!needs_trust("include = []\nlanguage.c.std = 'c11'"));
    }
}
