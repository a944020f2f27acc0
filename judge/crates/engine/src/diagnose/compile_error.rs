//! The first compile error in plain words, where it is one that beginners and pasted code often have.

use judge_model::{Cause, Mistake, Outcome, text};

use super::standard;
use crate::build::Settings;
use crate::edits::Editable;
use crate::engine::Entry;
use crate::lexing::{self, Kind};

/// For each header of C++, and then of C, the names that people use without it.
const HEADERS: [(&str, &str, &str); 17] = [
    ("iostream", "", "cin cout cerr endl ios getline"),
    ("iomanip", "", "setprecision setw setfill"),
    (
        "algorithm",
        "",
        "sort stable_sort reverse unique lower_bound upper_bound next_permutation max_element min_element fill",
    ),
    ("numeric", "", "accumulate iota gcd lcm"),
    ("vector", "", "vector"),
    ("string", "", "string to_string stoi"),
    ("sstream", "", "stringstream istringstream"),
    ("map", "", "map multimap"),
    ("set", "", "set multiset"),
    ("unordered_map", "", "unordered_map"),
    ("queue", "", "queue priority_queue"),
    ("stack", "", "stack"),
    (
        "cstdio",
        "stdio.h",
        "printf scanf puts getchar putchar freopen stdin stdout EOF",
    ),
    ("cstring", "string.h", "memset memcpy strlen strcmp strcpy"),
    ("cmath", "math.h", "sqrt pow fabs floor ceil log M_PI"),
    ("climits", "limits.h", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"),
    ("", "stdbool.h", "bool true false"),
];
/// So many of the first rows are in `std` alone.
const ROWS_IN_STD: usize = 12;

/// The key of the language of an entry's single source.
pub fn language_of(settings: &Settings, entry: &Entry) -> Option<String> {
    Some(settings.language_of(path_of(entry)?)?.0.clone())
}

fn path_of(entry: &Entry) -> Option<&std::path::Path> {
    match &entry.program.as_ref().ok()?.program {
        judge_model::ProgramRef::Path(path) => Some(path),
        _ => None,
    }
}

pub fn explain(language: Option<&str>, entry: &Entry, outcome: &Outcome) -> Option<Cause> {
    let words = outcome
        .unjudged
        .as_ref()?
        .compilers_words()?
        .replace(['‘', '’'], "'");
    let source = Editable::read(path_of(entry)?, language?)?;
    let (line, mistake) = first_mistake(&source, &words)?;
    // That one is told once a build has confirmed it.
    let is_clash = matches!(mistake, Mistake::NameClash { .. });
    if standard::older_one_for(&words).is_some() && !is_clash {
        return None;
    }
    let quoted = source.text.lines().nth(line - 1)?.trim().replace('\t', " ");
    Some(Cause {
        mistake,
        file: entry.label.clone(),
        line: u32::try_from(line).ok(),
        text: Some(text::clip(&text::visible(quoted), 200)),
        sighting: None,
    })
}

fn first_mistake(source: &Editable, words: &str) -> Option<(usize, Mistake)> {
    let error = words
        .lines()
        .find(|line| line.contains("error") || line.contains("Error"))?;
    let lacks_end = [
        "at end of input",
        "expected '}'",
        "to `main'",
        "end of file",
    ];
    if lacks_end.iter().any(|sign| words.contains(sign))
        && let Some(line) = swallowing_line(source)
    {
        return Some((line, Mistake::SwallowedByComment));
    }

    let line = line_of(error, words)?;
    let code = source.code.lines().nth(line.checked_sub(1)?)?;
    for found in code.chars() {
        match plain_form(found) {
            Some(' ') => return Some((line, Mistake::InvisibleSpace)),
            Some(wanted) => return Some((line, Mistake::WideCharacter { found, wanted })),
            None => {}
        }
    }

    let says = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    let quoted = error.split('\'').nth(1).unwrap_or_default();
    let name = text::visible(quoted.rsplit([' ', ':']).next()?.split('[').next()?);
    let mistake = if says(&["main' must return"]) {
        Mistake::VoidMain
    } else if says(&["IndentationError", "TabError"]) {
        Mistake::BadIndentation
    } else if says(&[
        "redeclared as different kind",
        "as different kind of symbol",
        "' is ambiguous",
    ]) && words.contains("include")
    {
        Some(Mistake::NameClash { name }).filter(|_| !error.contains("call of"))?
    } else if says(&[
        "was not declared",
        "undeclared",
        "is not a member of 'std'",
        "does not name a type",
        "unknown type name",
        "no member named",
    ]) {
        undeclared(source, name, error)?
    } else if says(&["expected ';'", "expected ',' or ';'", "';' expected"]) {
        Mistake::MissingSemicolon
    } else {
        return None;
    };
    Some((line, mistake))
}

/// From `a.c:3:5: error` or `File "a.py", line 3`. None, if the error lies in another file than the first.
fn line_of(error: &str, words: &str) -> Option<usize> {
    let number = |text: &str| {
        text.split(|it: char| !it.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    if let Some((_, rest)) = words.split_once("\", line ") {
        return number(rest);
    }
    let is_in_header = words
        .lines()
        .take_while(|line| *line != error)
        .any(|line| line.contains("included from"));
    error
        .split(':')
        .skip(1)
        .take(2)
        .find_map(number)
        .filter(|_| !is_in_header)
}

fn undeclared(source: &Editable, name: String, error: &str) -> Option<Mistake> {
    let is_cpp = source.language == "cpp";
    let Some(row) = HEADERS
        .iter()
        .position(|(.., names)| names.split(' ').any(|it| it == name))
    else {
        return (!error.contains("member") && !error.contains("type"))
            .then_some(Mistake::Undeclared { name });
    };
    let (of_cpp, of_c, _) = HEADERS[row];
    let header = Some(if is_cpp { of_cpp } else { of_c }).filter(|it| !it.is_empty())?;
    let includes = |name: &str| source.text.contains(&format!("<{name}>"));
    if !includes(header) && !includes("bits/stdc++.h") {
        let header = header.into();
        return Some(Mistake::MissingHeader { name, header });
    }
    (is_cpp && row < ROWS_IN_STD && !source.code.contains("namespace std"))
        .then_some(Mistake::MissingNamespace { name })
}

/// The first line whose `//` comment holds the end of a block.
fn swallowing_line(source: &Editable) -> Option<usize> {
    let comment = lexing::scan(&source.text, source.syntax).find(|token| {
        token.kind == Kind::Comment
            && token.text.starts_with("//")
            && token.text.contains(';')
            && token.text.trim_end().ends_with('}')
    })?;
    Some(source.text[..comment.start].matches('\n').count() + 1)
}

/// What was meant by a character that no code may have.
fn plain_form(found: char) -> Option<char> {
    Some(match found {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '。' => '.',
        '、' => '\\',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '–' | '—' | '−' => '-',
        '\u{a0}' | '\u{3000}' | '\u{200b}' | '\u{2002}' | '\u{2003}' => ' ',
        // The full-width forms lie in the order of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(found) - 0xfee0)?,
        _ => return None,
    })
}
