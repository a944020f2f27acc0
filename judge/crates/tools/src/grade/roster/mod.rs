//! The class list, and which of its students a file's name means.

mod columns;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use judge_model::{Error, Message, Result, message, text};
use judge_os::files;

use super::{names, table};

/// A shorter number in a name may be a class's or a homework's.
const LEAST_ID_DIGITS: usize = 4;
/// No id or name has more words.
const MOST_WORDS: usize = 8;

/// One line of the list. Any of its texts may be empty.
#[derive(PartialEq)]
pub(super) struct Listed {
    pub id: String,
    pub name: String,
    /// On the platform that the list came from.
    pub number: String,
    /// The class, section or room.
    pub group: String,
    line: u64,
}

pub struct Roster {
    path: PathBuf,
    pub(super) students: Vec<Listed>,
    by_id: Index,
    by_name: Index,
    /// Empty, unless the list came from a platform.
    by_number: Index,
    groups: HashSet<String>,
    /// It is the gradebook of this very assignment, so its numbers count where a name is not on it.
    pub(super) is_gradebook: bool,
}

type Index = HashMap<String, BTreeSet<usize>>;

pub enum Match {
    One(usize),
    Nobody,
    Unclear(Vec<usize>),
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let students = columns::students(&table::read(path)?).and_then(without_repeats);
        let students = students.map_err(|fault| Error::bad_file(path, fault))?;

        let (mut by_id, mut by_name) = (Index::new(), Index::new());
        let mut by_number = Index::new();
        for (index, student) in students.iter().enumerate() {
            if !student.number.is_empty() {
                let number = key_of(std::slice::from_ref(&student.number));
                by_number.entry(number).or_default().insert(index);
            }
            let id = key_of(&names::words(&student.id));
            by_id.entry(id).or_default().insert(index);
            // The family name may come first or last.
            let mut words = names::words(&student.name);
            for _ in 0..words.len() {
                by_name.entry(key_of(&words)).or_default().insert(index);
                words.rotate_left(1);
            }
        }
        Ok(Self {
            path: files::resolve(path)?,
            is_gradebook: false,
            groups: students
                .iter()
                .map(|it| key_of(&names::words(&it.group)))
                .collect(),
            students,
            by_id,
            by_name,
            by_number,
        })
    }

    pub(super) fn is_at(&self, real: &Path) -> bool {
        self.path == real
    }

    /// The id and the name together, which also keeps a spreadsheet from dropping the id's zeros.
    pub(super) fn labels(&self) -> Vec<String> {
        let has_namesake = |it: &Listed| look_up(&self.by_name, [names::words(&it.name)]).len() > 1;
        let label = |it: &Listed| {
            text::printable(match it.id.as_str() {
                "" if !it.number.is_empty() && has_namesake(it) => {
                    format!("{} ({})", it.name, it.number)
                }
                id => format!("{id} {}", it.name).trim().to_owned(),
            })
        };
        let labels: Vec<String> = self.students.iter().map(label).collect();
        text::distinct(&labels.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// `number` is a platform's own, which a list has only if it came from there.
    pub(super) fn find(&self, name: &str, number: Option<&str>) -> Match {
        let words = split_long_numbers(names::words(name));
        let with_id = look_up(&self.by_id, runs_of(&words));
        let mut with_name = look_up(&self.by_name, names_in(&words));
        if let Some(number) = number
            && !self.by_number.is_empty()
        {
            // Canvas's anonymous codes may be all digits, and are not its numbers.
            if name.starts_with("anon_") {
                return Match::Nobody;
            }
            let named = &with_name | &with_id;
            // Moodle calls a team's folder by the group's name and number.
            let needs_no_name = self.is_gradebook
                && named.is_empty()
                && !self.groups.contains(&key_of(&names::words(name)));
            return self.find_by_number(number, named, needs_no_name);
        }
        let with_number = look_up(&self.by_id, number.map(|it| vec![it.to_owned()]));
        if !with_name.is_disjoint(&with_number) {
            with_name = &with_name & &with_number;
        }

        let with_both = &with_id & &with_name;
        let found = if with_both.is_empty() {
            &with_id | &with_name
        } else {
            with_both
        };
        let found = Vec::from_iter(found);
        match found[..] {
            [] => Match::Nobody,
            // A namesake who is not on the list, or a slip in the id.
            [only] if with_id.is_empty() && has_other_id(&words, &self.students[only].id) => {
                Match::Unclear(found)
            }
            [only] => Match::One(only),
            _ => Match::Unclear(found),
        }
    }

    /// Whoever has another number is another person, whatever the name.
    ///
    /// Moodle numbers each assignment anew, so the name must agree too, unless it is withheld or `needs_no_name`.
    fn find_by_number(&self, number: &str, named: BTreeSet<usize>, needs_no_name: bool) -> Match {
        let numbered = look_up(&self.by_number, [vec![number.to_owned()]]);
        let agrees = |index: &&usize| {
            needs_no_name || named.contains(index) || self.students[**index].name.is_empty()
        };
        if let [only] = Vec::from_iter(numbered.iter().filter(agrees))[..] {
            return Match::One(*only);
        }
        match Vec::from_iter(&named | &numbered) {
            nobody if nobody.is_empty() => Match::Nobody,
            several => Match::Unclear(several),
        }
    }

    /// Whether a name holds more of a student than a namesake would have too.
    pub(super) fn is_by_id(&self, name: &str, number: Option<&str>, student: usize) -> bool {
        let mut words = split_long_numbers(names::words(name));
        words.extend(number.map(String::from));
        look_up(&self.by_id, runs_of(&words)).contains(&student)
    }
}

fn look_up(index: &Index, keys: impl IntoIterator<Item = Vec<String>>) -> BTreeSet<usize> {
    let found = keys
        .into_iter()
        .filter_map(|words| index.get(&key_of(&words)));
    found.flatten().copied().collect()
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Equal however the words were spaced, and with or without accents and leading zeros.
pub(super) fn key_of(words: &[String]) -> String {
    let mut key = String::new();
    for character in words.concat().chars() {
        match deunicode::deunicode_char(character) {
            Some(plain) if character < '\u{370}' => key += plain,
            _ => key.push(character),
        }
    }
    if is_number(&key) {
        key = format!("0{}", key.trim_start_matches('0'));
    }
    key
}

/// Parts `2023001zhang`, but not `hw1`.
fn split_long_numbers(words: Vec<String>) -> Vec<String> {
    let mut parted = Vec::new();
    for word in words {
        let is_digit = |character: char| character.is_ascii_digit();
        let start = word.find(is_digit).unwrap_or(word.len());
        let end = word.len() - word[start..].trim_start_matches(is_digit).len();
        if end - start >= LEAST_ID_DIGITS {
            parted.extend([&word[..start], &word[start..end], &word[end..]].map(String::from));
        } else {
            parted.push(word);
        }
    }
    parted.retain(|word| !word.is_empty());
    parted
}

/// Each stretch of neighbouring words.
fn runs_of(words: &[String]) -> impl Iterator<Item = Vec<String>> {
    (1..=MOST_WORDS).flat_map(|length| words.windows(length).map(<[String]>::to_vec))
}

/// What may be a name. `Ann Lee` is not in `Mary Ann Lee`, but a Chinese name is a word of its own.
fn names_in(words: &[String]) -> Vec<Vec<String>> {
    let is_wide = |word: &String| word.starts_with(names::is_wide);
    let is_plain = |word: &String| !word.contains(|character: char| character.is_ascii_digit());
    let all_that = |is_wanted: &dyn Fn(&String) -> bool| -> Vec<String> {
        words
            .iter()
            .filter(|word| is_wanted(word))
            .cloned()
            .collect()
    };
    let mut found = vec![words.to_vec(), all_that(&is_plain), all_that(&is_wide)];
    found.push(all_that(&|word| !is_number(word)));
    found.extend(all_that(&is_wide).into_iter().map(|word| vec![word]));
    found
}

/// Whether a word is built like the id, as `s02` is like `s01`.
fn has_other_id(words: &[String], id: &str) -> bool {
    let digits = id.bytes().filter(u8::is_ascii_digit).count();
    let form = names::form_of_id(id);
    let is_like_id = |word: &String| {
        let is_long = digits >= LEAST_ID_DIGITS && word.len().abs_diff(digits) <= 1;
        let is_short = (1..LEAST_ID_DIGITS).contains(&digits) && word.len() < LEAST_ID_DIGITS;
        is_number(word) && (is_long || is_short && is_number(id))
            || form.is_some() && names::form_of_id(word) == form
    };
    words.iter().any(is_like_id)
}

/// A line that is there twice counts once. Two students whom no file could tell apart are refused.
fn without_repeats(listed: Vec<Listed>) -> Result<Vec<Listed>, Message> {
    let mut students: Vec<Listed> = Vec::new();
    let mut seen: HashMap<String, usize> = HashMap::new();
    for student in listed {
        let text = if student.id.is_empty() {
            &student.name
        } else {
            &student.id
        };
        let key = match student.id.as_str() {
            "" => format!("{text}\0{}", student.number),
            id => id.to_owned(),
        };
        let Some(&index) = seen.get(&key) else {
            seen.insert(key, students.len());
            students.push(student);
            continue;
        };
        if student.id.is_empty() || students[index].name != student.name {
            return Err(message!(
                "RosterFault-Repeated",
                first = students[index].line,
                line = student.line,
                text = text::visible(text)
            ));
        }
    }
    if students.is_empty() {
        return Err(message!("RosterFault-Empty"));
    }
    Ok(students)
}
