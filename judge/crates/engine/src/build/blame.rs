//! Tells from a failed compiler's words whether the machine or the source was at fault.

use std::sync::LazyLock;

use judge_model::{CompilerTrouble as Trouble, Error, HardLimit, LimitsToLift, Message, message};
use judge_os::sys;
use regex::bytes::Regex;

use super::pattern;

/// The words of the C library, GCC, Clang, binutils, the JVM and Node, in lower case.
const SIGNS: &[(&str, Trouble)] = &[
    ("no space left on device", Trouble::Disk),
    ("disk quota exceeded", Trouble::Disk),
    ("cannot allocate memory", Trouble::Memory),
    ("memory exhausted", Trouble::Memory),
    ("out of memory", Trouble::Memory),
    ("memory allocation of ", Trouble::Memory),
    ("failed to map segment", Trouble::Memory),
    ("could not reserve enough space", Trouble::Memory),
    ("insufficient memory", Trouble::Memory),
    ("resource temporarily unavailable", Trouble::Processes),
    ("cannot fork", Trouble::Processes),
    ("unable to create native thread", Trouble::Processes),
    ("too many open files", Trouble::OpenFiles),
    ("signal terminated program", Trouble::Killed),
    ("terminated with signal", Trouble::Killed),
    ("command failed due to signal", Trouble::Killed),
    ("unable to execute command: killed", Trouble::Killed),
    ("input/output error", Trouble::Device),
    ("stale file handle", Trouble::Device),
];

/// How runtimes and the loader complain when they cannot start for lack of address space, in lower case.
const SIGNS_OF_STARVED_START: &[&str] = &[
    "memory",
    "alloc",
    "reserve",
    "process oom",
    "map segment",
    "thread",
    "segmentation fault",
];

/// An error in the source. A source can have any words printed in one, but hardly without one.
static DIAGNOSTIC: LazyLock<Regex> = LazyLock::new(|| {
    pattern::built_in(
        r"(?m):\d+: [Ee]rror: |^error.*\n *--> |^\w*(Syntax|Indentation|Tab)Error\b|undefined reference|multiple definition|: fatal error: .*(No such file or directory|file not found|Permission denied)",
    )
});

/// The trouble that the compiler reports in words of its own.
pub fn trouble(said: &str, sources: &[&[u8]]) -> Option<Trouble> {
    if DIAGNOSTIC.is_match(said.as_bytes()) {
        return None;
    }
    for line in said.lines() {
        let line = line.trim().to_lowercase();
        if line.contains("warning: ") {
            continue;
        }
        for (sign, trouble) in SIGNS {
            if line.contains(sign) && !is_quoted(&line, sign, sources) {
                return Some(*trouble);
            }
        }
    }
    None
}

/// Whether GCC's assembler was ended by the judge's own limit on a file, as a huge initialised array has it.
pub fn passed_our_file_limit(said: &str) -> bool {
    let is_on_files = |limit: &HardLimit| matches!(limit, HardLimit::FileSize { .. });
    said.contains("File size limit exceeded signal terminated program")
        && !inherited_limits().iter().any(is_on_files)
}

/// Whether a line with this sign repeats a line of the source, or a part of one.
fn is_quoted(line: &str, sign: &str, sources: &[&[u8]]) -> bool {
    for source in sources {
        let source = String::from_utf8_lossy(source).to_lowercase();
        for own in source.lines().filter(|own| own.contains(sign)) {
            if own.contains(line) || line.contains(own.trim()) {
                return true;
            }
        }
    }
    false
}

/// Whether a complaint points at a line of this file, as `a.c:7`, `a.pas(7)` or Python's `"a.py", line 7` does.
pub fn points_at(said: &str, file: &str) -> bool {
    for (start, _) in said.match_indices(file) {
        let after = &said[start + file.len()..];
        let line = after.strip_prefix([':', '(']);
        let line = line.or(after.strip_prefix("\", line "));
        if line.is_some_and(|line| line.starts_with(|c: char| c.is_ascii_digit())) {
            return true;
        }
    }
    false
}

/// Whether the linker finds fault with the program, which it can do without naming a line.
pub fn is_linkers_complaint(said: &str) -> bool {
    let signs = [
        "undefined reference",
        "multiple definition",
        "relocation truncated",
    ];
    signs.iter().any(|sign| said.contains(sign))
}

/// The judge error for a compiler in trouble. It names any limits that the judge's shell has set.
pub fn error(trouble: Trouble, said: Message) -> Error {
    Error::judge(message!(
        "BuildError-CompilerInTrouble",
        trouble,
        limits = LimitsToLift::of(&inherited_limits()),
        said
    ))
}

/// For a tool that was given no source, so that all words are its own and loose signs will do.
pub fn suggests_lack_of_memory(said: &str) -> bool {
    let said = said.to_lowercase();
    SIGNS_OF_STARVED_START
        .iter()
        .any(|sign| said.contains(sign))
}

/// `ulimit -v` and `ulimit -d`, if the judge's shell has set them.
pub fn inherited_memory_limits() -> Option<LimitsToLift> {
    let mut limits = inherited_limits();
    limits.retain(|limit| {
        matches!(
            limit,
            HardLimit::AddressSpace { .. } | HardLimit::Data { .. }
        )
    });
    LimitsToLift::of(&limits)
}

fn inherited_limits() -> Vec<HardLimit> {
    let inherited = sys::inherited_limits();
    inherited.into_iter().map(HardLimit::from).collect()
}

#[cfg(test)]
mod tests {
    use judge_report::Locale;

    use super::*;

    #[test]
    fn only_the_compilers_own_words_count() {
        let source: &[&[u8]] = &[b"int main() {\n  puts(\"out of memory\"); }"];
        let starved = "a.c:1:1: warning: x\ncc1: out of memory allocating 8 bytes";
        assert_eq!(trouble(starved, source), Some(Trouble::Memory));
        let killed = "g++: fatal error: Killed signal terminated program cc1plus";
        assert_eq!(trouble(killed, source), Some(Trouble::Killed));
        assert_eq!(trouble("2: puts(\"out of memory\"); }", source), None);
        let pasted = "a.c:1:1: error: static assertion failed:\nvirtual memory exhausted";
        assert_eq!(trouble(pasted, source), None);
    }

    #[test]
    fn the_remedy_names_every_limit_and_comes_before_the_compilers_words() {
        let say = |limits: &[HardLimit]| {
            Locale::English.say(&message!(
                "BuildError-CompilerInTrouble",
                trouble = Trouble::Memory,
                limits = LimitsToLift::of(limits),
                said = message!("CompilerEnd-Exited", said = "cc1")
            ))
        };
        assert_eq!(
            say(&[]),
            "the compiler could not get memory; free some, and judge again\ncc1"
        );
        assert_eq!(
            say(&[HardLimit::Stack { kib: 8 }, HardLimit::Data { kib: 9 }]),
            "the compiler could not get memory; free some, or lift `ulimit -s` (8 KiB of stack) \
             and `ulimit -d` (9 KiB of data), and judge again\ncc1"
        );
    }
}
