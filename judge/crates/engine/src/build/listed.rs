//! The lists that compilers write of the files that they read, in the syntax of Make.

use std::path::{Path, PathBuf};

use judge_model::{MIB, Program};
use judge_os::{files, sys};

/// In the build's folder, until it has been read.
pub const LIST: &str = ".judge-dependencies";
/// Stands for that file in a `compile` command.
pub const PLACEHOLDER: &str = "{dependencies}";

/// How to get the list from a compiler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lister {
    /// It appends a rule for each unit.
    Gcc,
    /// It keeps the last unit's rule only.
    Clang,
    Rustc,
    /// The command names the file itself.
    Declared,
}

impl Lister {
    pub fn of(command: &[String]) -> Option<Self> {
        if command.iter().any(|word| word.contains(PLACEHOLDER)) {
            return Some(Self::Declared);
        }
        // Such as `x86_64-linux-gnu-g++-12`.
        let name = files::file_name(Path::new(command.first()?));
        let name = name.trim_end_matches(".exe");
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        match name.rsplit('-').next()? {
            "gcc" | "g++" | "cc" | "c++" => Some(Self::Gcc),
            "clang" | "clang++" => Some(Self::Clang),
            "rustc" => Some(Self::Rustc),
            _ => None,
        }
    }

    /// Adds what makes the compiler write its list, unless the user's own options would clash.
    pub fn ask(self, compiler: &mut Program) {
        let has_option = |start: &str| {
            let mut words = compiler.argv.iter();
            words.any(|word| word.as_encoded_bytes().starts_with(start.as_bytes()))
        };
        match self {
            // Unlike `-MD`, this works for several units. It lists system headers too.
            Self::Gcc => {
                let value = format!("{LIST} program");
                compiler
                    .env
                    .push(("SUNPRO_DEPENDENCIES".into(), value.into()));
            }
            Self::Clang if !has_option("-M") => {
                compiler.argv.extend(["-MD", "-MF", LIST].map(Into::into));
            }
            Self::Rustc if !has_option("--emit") => {
                let option = format!("--emit=link,dep-info={LIST}");
                // A file's name need not be fit for a crate.
                let name = (!has_option("--crate-name")).then_some("--crate-name=main");
                compiler
                    .argv
                    .extend([&*option].into_iter().chain(name).map(Into::into));
            }
            _ => {}
        }
    }

    /// Whether the compiler finished its list.
    pub fn covers(self, list: &FileList, units: usize) -> bool {
        match self {
            Self::Gcc | Self::Clang => list.rules >= units,
            Self::Rustc | Self::Declared => list.rules > 0,
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct FileList {
    /// As the compiler named them, so perhaps relative to its folder.
    pub files: Vec<PathBuf>,
    rules: usize,
}

impl FileList {
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = files::read_limited(path, 16 * MIB).ok()?;
        Some(Self::parse(&bytes))
    }

    fn parse(mut text: &[u8]) -> Self {
        let mut list = Self::default();
        while !text.is_empty() {
            let words = take_line(&mut text);
            if words.first().is_some_and(|word| word.starts_with(b"#")) {
                continue;
            }
            if let Some(target) = words.iter().position(|word| word.ends_with(b":")) {
                list.rules += 1;
                let named = words.into_iter().skip(target + 1);
                list.files.extend(named.map(sys::path_from_bytes));
            }
        }
        list.files.sort();
        list.files.dedup();
        list
    }
}

/// The words of the next line, and of the lines that continue it.
fn take_line(text: &mut &[u8]) -> Vec<Vec<u8>> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    loop {
        // The last arm takes an escaped byte without its escape, or any other byte as it is.
        match *text {
            [] => break,
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => {
                *text = rest;
                break;
            }
            [b'\\', b'\n', rest @ ..]
            | [b'\\', b'\r', b'\n', rest @ ..]
            | [b' ' | b'\t', rest @ ..] => {
                words.push(std::mem::take(&mut word));
                *text = rest;
            }
            [b'\\', byte @ (b' ' | b'\t' | b'#'), rest @ ..]
            | [b'$', byte @ b'$', rest @ ..]
            | [byte, rest @ ..] => {
                word.push(*byte);
                *text = rest;
            }
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_continuations_and_comments_are_understood() {
        let list = FileList::parse(b"a: /x\\ y.h \\\n /\\#$$.h\nb: c.rs\n# env-dep:A=b: c\n");
        assert_eq!(list.files, ["/#$.h", "/x y.h", "c.rs"].map(PathBuf::from));
        assert_eq!(list.rules, 2);
        let of_mingw = FileList::parse(b"a: c:\\x\\y.h \\\r\n C:/z.h\r\n");
        assert!(of_mingw.files.contains(&r"c:\x\y.h".into()) && of_mingw.files.len() == 2);
    }

    #[test]
    fn compilers_are_known_by_name() {
        let of = |name: &str| Lister::of(&[name.to_owned()]);
        assert_eq!(of("/opt/x86_64-linux-gnu-g++-12"), Some(Lister::Gcc));
        assert_eq!(of("clang++-15.0"), Some(Lister::Clang));
        assert_eq!(of("g++-wrapper"), None);
    }
}
