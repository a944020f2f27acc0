//! Reads the names that people and learning platforms give to files.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

/// Whether a character is of a script that has no spaces, such as Chinese.
pub fn is_wide(character: char) -> bool {
    character >= '\u{2e80}' && character.is_alphanumeric()
}

fn is_separator(character: char) -> bool {
    // macOS stores an accent apart from its letter.
    let is_accent = ('\u{300}'..='\u{36f}').contains(&character);
    !character.is_alphanumeric() && !is_accent
}

/// In lower case. `2023001张三_hw1` has three.
pub fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for character in name.chars() {
        if !is_separator(character) {
            match words.last_mut() {
                Some(word) if !is_between_words(previous, character) => {
                    word.extend(character.to_lowercase());
                }
                _ => words.push(character.to_lowercase().collect()),
            }
        }
        previous = character;
    }
    words
}

fn is_between_words(before: char, after: char) -> bool {
    is_separator(before) || is_separator(after) || is_wide(before) != is_wide(after)
}

pub fn are_alike(name: &str, other: &str) -> bool {
    name.to_lowercase() == other.to_lowercase()
}

/// The very same name goes before one that is only alike.
pub fn position(names: &[&str], wanted: &str) -> Option<usize> {
    let exact = names.iter().position(|name| *name == wanted);
    exact.or_else(|| names.iter().position(|name| are_alike(name, wanted)))
}

/// A name's stem, and its extension with the dot.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').unwrap_or(name.len()))
}

/// Without what a browser or a file manager adds to a second file of one name.
pub fn without_copy_mark(stem: &str) -> &str {
    let mut stem = stem;
    if let Some((before, after)) = stem.rsplit_once(['(', '（'])
        && let Some(number) = after.strip_suffix([')', '）'])
        && matches!(number.len(), 1 | 2)
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        stem = before.trim_end();
    }
    let marks = [" - Copy", " - 副本", " copy", "的副本"].into_iter();
    let mut shorter = marks.filter_map(|mark| stem.strip_suffix(mark));
    shorter.next().unwrap_or(stem)
}

/// A name that holds a problem's name among other words.
pub struct AroundProblem<'a> {
    pub before: &'a str,
    pub problem: &'a str,
    pub after: &'a str,
}

/// Takes the longest of `problems` that is there, and one at an end before one in the middle.
pub fn around_problem<'a>(stem: &'a str, problems: &[&str]) -> Option<AroundProblem<'a>> {
    let lowered = stem.to_ascii_lowercase();
    let mut found: Vec<Range<usize>> = Vec::new();
    for problem in problems {
        for (start, text) in lowered.match_indices(&problem.to_ascii_lowercase()) {
            found.push(start..start + text.len());
        }
    }
    found.retain(|place| stands_apart(stem, place));
    let merit = |place: &Range<usize>| (place.len(), place.end == stem.len(), place.start == 0);
    let place = found.into_iter().max_by_key(merit)?;
    Some(AroundProblem {
        before: stem[..place.start].trim_end_matches(is_joiner),
        after: stem[place.end..].trim_start_matches(is_joiner),
        problem: &stem[place],
    })
}

fn is_joiner(character: char) -> bool {
    character.is_whitespace() || "_-+.,，、＋－—".contains(character)
}

fn stands_apart(stem: &str, place: &Range<usize>) -> bool {
    let own = &stem[place.clone()];
    let (Some(first), Some(last)) = (own.chars().next(), own.chars().next_back()) else {
        return false;
    };
    let starts_word = |before: char| {
        let follows_number = before.is_ascii_digit() && first.is_alphabetic();
        // As in 张三求和.
        let ends_chinese = is_wide(first) && place.end == stem.len();
        is_between_words(before, first) || follows_number || ends_chinese
    };
    let ends_word = |after: char| is_between_words(last, after);
    stem[..place.start]
        .chars()
        .next_back()
        .is_none_or(starts_word)
        && stem[place.end..].chars().next().is_none_or(ends_word)
}

/// What a platform put into the name of a file or a folder.
pub struct Download {
    pub student: String,
    /// The platform's own number for the student.
    pub number: String,
    /// The name that the student gave it.
    pub file: Option<String>,
}

/// `NAME_ID_assignsubmission_file`, with or without a last `_`, or followed by `_FILE`.
pub fn of_moodle(name: &str) -> Option<Download> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+?)_([0-9]+)_assignsubmission_[a-z]+(?:_(.+)?)?$"));
    download(&PATTERN, name)
}

/// `name_LATE_USER_ATTACHMENT_FILE`, or `name_USER_text.html` for a typed answer.
pub fn of_canvas(name: &str) -> Option<Download> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let student = r"([^A-Z0-9 _.-][^A-Z _.-]*|LATE)(?:_LATE|_late)?";
        let rest = r"(?:[0-9]+_(.+)|text\.html|link\.html)";
        pattern(&format!(r"^{student}_([0-9]+)_{rest}$"))
    });
    static ANONYMOUS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:LATE_)?(anon_([0-9A-Za-z]+))_[0-9]+_(.+)$"));
    download(&ANONYMOUS, name).or_else(|| download(&PATTERN, name))
}

/// What Moodle's grading worksheet puts before each student's number.
const PARTICIPANT_WORDS: &[&str] = &[
    "participant",
    "partecipante",
    "teilnehmer",
    "deelnemer",
    "参与者",
    "參與者",
];

/// Empty, if there is none.
pub fn first_number(text: &str) -> &str {
    let mut numbers = text.split(|it: char| !it.is_ascii_digit());
    numbers.find(|it| !it.is_empty()).unwrap_or_default()
}

pub fn participant_number(cell: &str) -> Option<String> {
    let is_participant = PARTICIPANT_WORDS
        .iter()
        .any(|word| cell.to_lowercase().starts_with(word));
    Some(first_number(cell).to_owned()).filter(|it| is_participant && !it.is_empty())
}

/// What else Canvas tells by the name of a file.
pub struct CanvasUpload {
    pub is_late: bool,
    /// Its own number for the file. A typed answer has none.
    pub attachment: Option<String>,
}

pub fn canvas_upload(name: &str) -> Option<CanvasUpload> {
    let (student, rest) = name.split_once(&format!("_{}_", of_canvas(name)?.number))?;
    let attachment = rest.split_once('_').map(|(number, _)| number.to_owned());
    Some(CanvasUpload {
        is_late: student.starts_with("LATE") || student.to_lowercase().ends_with("_late"),
        attachment,
    })
}

/// Splits `2023001_张三`, for a class without a list. A name with no number, or with several, stays whole.
pub fn id_and_name(typed: &str) -> (String, String) {
    let parts = typed.split(|it: char| !it.is_ascii_alphanumeric());
    match Vec::from_iter(parts.filter(|it| it.contains(|it: char| it.is_ascii_digit())))[..] {
        [id] => (
            id.into(),
            typed.replacen(id, "", 1).trim_matches(is_joiner).into(),
        ),
        _ => (String::new(), typed.into()),
    }
}

/// Canvas calls a student's second `sum.cpp` `sum-1.cpp`.
pub fn without_upload_number(stem: &str) -> &str {
    match stem.rsplit_once('-') {
        Some((name, number)) if number.len() <= 2 && number.parse::<u8>().is_ok() => name,
        _ => stem,
    }
}

fn pattern(text: &str) -> Regex {
    let built = RegexBuilder::new(text).unicode(false).build();
    built.expect("a pattern of ours is valid")
}

fn download(pattern: &Regex, name: &str) -> Option<Download> {
    let found = pattern.captures(name.as_bytes())?;
    let part = |number| Some(String::from_utf8_lossy(found.get(number)?.as_bytes()).into_owned());
    Some(Download {
        student: part(1)?,
        number: part(2)?,
        file: part(3),
    })
}

/// A name up to the end of its first number, with each digit as `#`. A class's ids have it in common.
pub fn form_of_id(name: &str) -> Option<String> {
    let is_digit = |character: char| character.is_ascii_digit();
    let (before, rest) = name.split_at(name.find(is_digit)?);
    let digits = rest.len() - rest.trim_start_matches(is_digit).len();
    Some(before.to_lowercase() + &"#".repeat(digits))
}

/// Whether a folder is called as a group of students would be.
pub fn is_room(name: &str) -> bool {
    let is_room_word = |word: &String| {
        let letters = word.trim_end_matches(|character: char| character.is_ascii_digit());
        ["room", "class", "section"].contains(&letters)
            || word.contains("考场")
            || word.contains("机房")
    };
    words(name).iter().any(is_room_word) || name.ends_with('班')
}

/// Names that every system can give to files, and that differ in more than letter case.
pub fn for_files<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let mut distinct = Vec::new();
    for name in names {
        let plain = for_file(name);
        let numbered = (2..).map(|number| format!("{plain} ({number})"));
        let mut choices = [plain.clone()].into_iter().chain(numbered);
        distinct.extend(choices.find(|choice| taken.insert(choice.to_lowercase())));
    }
    distinct
}

fn for_file(name: &str) -> String {
    const MOST_BYTES: usize = 200;
    let is_forbidden =
        |character: char| character.is_control() || r#"<>:"/\|?*"#.contains(character);
    let name = name[..name.floor_char_boundary(MOST_BYTES)].replace(is_forbidden, "_");
    let name = name.trim_matches(['.', ' ']);
    // Windows keeps these for devices, whatever follows a dot.
    let start = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = start.len() == 4 && (start.starts_with("com") || start.starts_with("lpt"));
    let is_device = ["", "con", "prn", "aux", "nul"].contains(&start.as_str())
        || is_port && start.ends_with(|character: char| character.is_ascii_digit());
    if is_device || name.starts_with('-') {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_tells_its_student_number_and_file() {
        let moodle = of_moodle("Ann Lee_41_assignsubmission_file_sum.cpp").unwrap();
        assert_eq!(
            (&*moodle.student, &*moodle.number, moodle.file.as_deref()),
            ("Ann Lee", "41", Some("sum.cpp"))
        );
        let canvas = of_canvas("leeann_LATE_41_901_sum.cpp").unwrap();
        assert_eq!(
            (&*canvas.student, &*canvas.number, canvas.file.as_deref()),
            ("leeann", "41", Some("sum.cpp"))
        );
        assert!(of_moodle("sum.cpp").is_none() && of_canvas("2023001_张三_sum.cpp").is_none());
    }

    #[test]
    fn a_problem_is_found_only_as_a_word_of_its_own() {
        let around = around_problem("007_张三_SUM", &["sum", "max"]).unwrap();
        assert_eq!((around.before, around.after), ("007_张三", ""));
        assert!(around_problem("maxwell", &["max"]).is_none());
    }
}
