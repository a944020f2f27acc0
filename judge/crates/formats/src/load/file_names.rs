//! What a file's name says: whether it is an input or an expected output, of which case, and whether it is safe.

use std::path::{Path, PathBuf};

use judge_model::{Message, message, text};
use judge_os::{files, sys};

/// The part that a file plays in its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Input,
    /// `.ans` comes first, since beside it a `.out` is usually what a program wrote.
    Answer,
    Output,
}

type Vocabulary = &'static [(&'static str, Part)];

const EXTENSIONS: Vocabulary = &[
    ("in", Part::Input),
    ("inp", Part::Input),
    ("out", Part::Output),
    ("ans", Part::Answer),
];
const PART_WORDS: Vocabulary = &[
    ("in", Part::Input),
    ("input", Part::Input),
    ("out", Part::Output),
    ("output", Part::Output),
    ("ans", Part::Answer),
    ("answer", Part::Answer),
];
const FOLDERS: Vocabulary = &[
    ("in", Part::Input),
    ("input", Part::Input),
    ("inputs", Part::Input),
    ("out", Part::Output),
    ("output", Part::Output),
    ("outputs", Part::Output),
    ("ans", Part::Answer),
    ("answer", Part::Answer),
    ("answers", Part::Answer),
];

fn part_named(word: &str, vocabulary: Vocabulary) -> Option<Part> {
    let mut known = vocabulary.iter();
    let (_, part) = known.find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some(*part)
}

/// What a file's path says about it.
#[derive(Debug, PartialEq)]
pub struct CaseFile {
    pub part: Part,
    pub case: String,
}

/// Takes a path below the problem. Folders such as `input/` are left out of the case's name.
pub fn classify(path: &str) -> Option<CaseFile> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let found = by_extension(file)
        .or_else(|| by_last_number(file))
        .or_else(|| of_text_file(folders, file))?;

    let mut names: Vec<&str> = folders.split('/').collect();
    names.retain(|folder| !folder.is_empty() && part_named(folder, FOLDERS).is_none());
    names.push(&found.case);
    Some(CaseFile {
        part: found.part,
        case: names.join("/"),
    })
}

fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// Reads `3.in`. Old contests number the extension instead: `sum.in3` and `sum.ou3`.
fn by_extension(file: &str) -> Option<CaseFile> {
    let (stem, extension) = split_extension(file);
    let word = extension.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let number = &extension[word.len()..];
    let part = if !number.is_empty() && word.eq_ignore_ascii_case("ou") {
        Part::Output
    } else {
        part_named(word, EXTENSIONS)?
    };
    let case = format!("{stem}{number}");
    Some(CaseFile { part, case })
}

/// Reads `sum.in.1`, `input.000`, and Polygon's `01.a`.
fn by_last_number(file: &str) -> Option<CaseFile> {
    let (stem, extension) = split_extension(file);
    if extension == "a" && is_number(stem) {
        let (part, case) = (Part::Answer, stem.to_owned());
        return Some(CaseFile { part, case });
    }
    if !is_number(extension) {
        return None;
    }
    if let Some(part) = part_named(stem, PART_WORDS) {
        let case = file.to_owned();
        return Some(CaseFile { part, case });
    }
    let found = by_extension(stem)?;
    let case = format!("{}.{extension}", found.case);
    Some(CaseFile { case, ..found })
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What a file such as `01`, `1.txt` or `1.sol` is, if a case lacks that part. By itself it says nothing.
pub fn classify_as_stand_in(path: &str) -> Option<CaseFile> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = split_extension(file);
    let usual = match &*extension.to_ascii_lowercase() {
        "" if is_number(stem) => "in",
        "txt" | "dat" | "input" => "in",
        "a" | "sol" | "ok" | "res" | "exp" | "expected" | "output" => "out",
        _ => return None,
    };
    classify(&format!("{folders}/{stem}.{usual}"))
}

/// Reads `3.in.txt`, `input/3.txt`, `input3.txt` and `sum_input3.txt`. The middle two need no extension.
fn of_text_file(folders: &str, file: &str) -> Option<CaseFile> {
    let (stem, extension) = split_extension(file);
    if !extension.is_empty() && !extension.eq_ignore_ascii_case("txt") {
        return None;
    }
    if let Some(found) = by_extension(stem) {
        return Some(found);
    }

    let case = stem.to_owned();
    let mut inner_first = folders.rsplit('/');
    if let Some(part) = inner_first.find_map(|folder| part_named(folder, FOLDERS)) {
        return Some(CaseFile { part, case });
    }

    let PartWord { before, part, rest } = part_word(stem)?;
    // A bare `out` and `sum_out2` are more likely programs than cases.
    if extension.is_empty() && (rest.is_empty() || !before.is_empty()) {
        return None;
    }
    Some(CaseFile { part, case })
}

/// A name around the word that gives its part.
struct PartWord<'a> {
    before: &'a str,
    part: Part,
    rest: &'a str,
}

/// Splits `input_3`, `sum_input3` and `3_in`. Only a number may follow the word.
fn part_word(stem: &str) -> Option<PartWord<'_>> {
    const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];
    let is_digit = |character: char| character.is_ascii_digit();
    let split_at = |start: usize| {
        let (before, from_word) = stem.split_at(start);
        let rest = from_word.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let part = part_named(&from_word[..from_word.len() - rest.len()], PART_WORDS)?;
        let is_case = match rest.trim_start_matches(SEPARATORS) {
            // Without any number, `debug_output` may be anything.
            "" => before.is_empty() || before.trim_end_matches(SEPARATORS).ends_with(is_digit),
            number => number.starts_with(is_digit),
        };
        is_case.then_some(PartWord { before, part, rest })
    };
    let later_words = stem.rmatch_indices(SEPARATORS).map(|(at, _)| at + 1);
    [0].into_iter().chain(later_words).find_map(split_at)
}

/// What the case's names of an input and its expected output have in common, such as `input3` and `Output3`.
pub fn pairing_key(case: &str) -> String {
    let (folders, stem) = case.rsplit_once('/').unwrap_or(("", case));
    let key = match part_word(stem) {
        Some(PartWord { before, rest, .. }) => format!("{folders}/{before}*{rest}"),
        None => format!("{folders}/{stem}"),
    };
    key.to_lowercase()
}

/// By its own name and its folder's alone, for a path whose problem is not known.
fn part_of(path: &Path) -> Option<Part> {
    let folder = files::file_name(files::parent(path));
    let found = classify(&format!("{folder}/{}", files::file_name(path)))?;
    Some(found.part)
}

pub fn is_case_file(path: &Path) -> bool {
    part_of(path).is_some()
}

pub fn is_answer(path: &Path) -> bool {
    matches!(part_of(path), Some(Part::Answer | Part::Output))
}

pub fn is_input_folder(name: &str) -> bool {
    part_named(name, FOLDERS) == Some(Part::Input)
}

/// The names of the folders that hold one part of each case.
pub fn part_folders() -> impl Iterator<Item = &'static str> {
    FOLDERS.iter().map(|(name, _)| *name)
}

/// Turns the `in` at `start` into `out`.
pub fn in_to_out(name: &str, start: usize) -> String {
    format!("{}out{}", &name[..start], &name[start + "in".len()..])
}

/// Makes `sum.out3` of `sum.in3`, and `output3.txt` of `input3.txt`. Other names stay as they are.
pub fn output_name(input: &str) -> String {
    let lower = input.to_ascii_lowercase();
    if let Some(dot) = lower.rfind(".in") {
        return in_to_out(input, dot + 1);
    }
    let stem = files::stem(Path::new(input));
    match part_word(&stem) {
        Some(word) if word.part == Part::Input => in_to_out(input, word.before.len()),
        _ => input.to_owned(),
    }
}

/// A path with either kind of slash, unless it is absolute, climbs, or cannot be on this system.
pub fn relative_path(name: &str) -> Option<PathBuf> {
    let mut parts: Vec<&str> = name.split(['/', '\\']).collect();
    parts.retain(|part| !["", "."].contains(part));

    let has_drive = name.as_bytes().get(1) == Some(&b':');
    let is_absolute = name.starts_with(['/', '\\']) || has_drive;
    if is_absolute || parts.contains(&"..") || !parts.iter().all(|part| sys::is_possible_name(part))
    {
        return None;
    }
    Some(parts.iter().collect())
}

/// The name of a file that a program reads or writes in its own folder.
pub fn plain_file_name(name: &str) -> Result<String, Message> {
    const LONGEST: usize = 200;
    let names_folder = ["", ".", ".."].contains(&name) || name.contains(['/', '\\']);
    if names_folder
        || !sys::is_possible_name(name)
        || name.len() > LONGEST
        || text::printable(name) != name
    {
        return Err(message!("ValueFault-NotAFileName", typed = name));
    }
    Ok(name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gives_the_part_and_the_case() {
        for (path, part, case) in [
            ("big/1.IN", Part::Input, "big/1"),
            ("sum.ou3", Part::Output, "sum3"),
            ("7.ans.txt", Part::Answer, "7"),
            ("big/outputs/3", Part::Output, "big/3"),
            ("input_2.txt", Part::Input, "input_2"),
            ("two_sum_output0.txt", Part::Output, "two_sum_output0"),
            ("3-in.txt", Part::Input, "3-in"),
        ] {
            let case = case.into();
            assert_eq!(classify(path), Some(CaseFile { part, case }));
        }
    }

    #[test]
    fn other_files_belong_to_no_case() {
        for path in [
            "out",
            "sum.ou",
            "input_format.txt",
            "input/gen.py",
            "debug_output.txt",
            "sum_out2",
            "readme.txt",
        ] {
            assert_eq!(classify(path), None, "{path}");
        }
    }

    #[test]
    fn an_output_is_named_after_its_input() {
        let names = ["sum.in3", "input3.txt", "7.in.txt", "3.txt"].map(output_name);
        assert_eq!(names, ["sum.out3", "output3.txt", "7.out.txt", "3.txt"]);
        assert_eq!(output_name("sum_input0.txt"), "sum_output0.txt");
    }
}
