//! Prompts, debugging labels and misspelt words: fixed texts of the source that no expected output has.
//!
//! The experiment needs no build. The text is taken out of the output, or put right there, and that must mend the
//! first wrong line.

use judge_model::{Cause, MIB, Mistake, Result, Verdict};
use judge_os::files;

use super::inquiry::Inquiry;
use super::own_files::Place;
use crate::verdicts;

pub const MOST_ANSWERS_READ: usize = 30;
/// A line in the place of the expected one is a misspelling of it if their words are so alike.
const LEAST_LIKENESS: f64 = 0.7;
const LONGEST_LINE: usize = 300;

/// The part of a string between its placeholders.
struct Piece {
    text: String,
    place: Place,
}

pub fn find(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    if inquiry.case.rules.task.is_interactive() || !inquiry.case.has_answer {
        return Ok(None);
    }
    let output = String::from_utf8_lossy(&inquiry.plain_replay()?.output).replace("\r\n", "\n");
    let expected = inquiry.expected();
    if output.trim().is_empty() {
        const WRITERS: [&str; 7] = ["print", "put", "cout", "write", "Print", "Write", "log"];
        let is_mute = !WRITERS.iter().any(|word| inquiry.files.mention(word));
        return Ok(is_mute.then(|| inquiry.cause(None, Mistake::PrintsNothing)));
    }

    let mut answers = expected.clone();
    for case in inquiry.suspect.problem.cases.iter().take(MOST_ANSWERS_READ) {
        answers += &String::from_utf8_lossy(&files::head(&case.answer, MIB / 16));
    }
    let all = pieces(inquiry);
    let is_foreign =
        |piece: &&Piece| output.contains(&piece.text) && !answers.contains(&piece.text);
    let mut foreign = Vec::from_iter(all.iter().filter(is_foreign));
    foreign.sort_by_key(|piece| (output.find(&piece.text), usize::MAX - piece.text.len()));

    let right = agreeing_lines(&expected, &output);
    let (wanted, printed) = (line_of(&expected, right), line_of(&output, right));
    let Some(first) = foreign.iter().find(|piece| printed.contains(&piece.text)) else {
        return Ok(None);
    };
    // A word that the source has too is another answer, such as YES for NO.
    let is_other_answer = all.iter().any(|piece| piece.text == wanted);
    if !is_other_answer && is_misspelling(wanted, printed) {
        return Ok(Some(inquiry.cause(Some(first.place), Mistake::Misspelt)));
    }

    if may_be_an_answer(&first.text) {
        return Ok(None);
    }
    let is_prompt = first.text.ends_with([':', '：', '='])
        || first.text.split(' ').count() > 2 && first.text != printed;
    if (is_prompt || starts_every_output(inquiry, &first.text)?)
        && !answers.contains(char::is_alphabetic)
        && first.text.contains(char::is_alphabetic)
    {
        return Ok(Some(inquiry.cause(Some(first.place), Mistake::DebugOutput)));
    }

    // Debugging output goes with its whole line. After a prompt, the line goes on with the answer.
    for takes_line in [false, true] {
        let cleaned = without(&output, &foreign, takes_line);
        let is_mended =
            agreeing_lines(&expected, &cleaned) > right || line_of(&cleaned, right) == wanted;
        if is_mended && inquiry.case.rules.compares() || passes(inquiry, cleaned)? {
            return Ok(Some(inquiry.cause(Some(first.place), Mistake::DebugOutput)));
        }
    }
    Ok(None)
}

/// Whatever the input, so it is no answer.
fn starts_every_output(inquiry: &mut Inquiry, text: &str) -> Result<bool> {
    let (suspect, plain) = (inquiry.suspect, inquiry.plain.clone());
    for case in &suspect.also_failed {
        let output = inquiry.replay_case(&plain, case, inquiry.limits)?.output;
        let rest = output.trim_ascii().strip_prefix(text.as_bytes());
        if rest.is_none_or(<[u8]>::is_empty) {
            return Ok(false);
        }
    }
    Ok(suspect.passed.is_empty() && !suspect.also_failed.is_empty())
}

/// One `NO` too many is a mistake of logic.
pub fn may_be_an_answer(text: &str) -> bool {
    const OF_DEBUGGING: [&str; 6] = ["debug", "dbg", "here", "test", "done", "end"];
    text.bytes().all(|it| it.is_ascii_alphabetic())
        && !OF_DEBUGGING.contains(&&*text.to_lowercase())
}

fn passes(inquiry: &mut Inquiry, output: String) -> Result<bool> {
    let ruling = verdicts::assess_stored(
        inquiry.worker,
        inquiry.case,
        inquiry.tools,
        &output.into_bytes(),
    )?;
    Ok(ruling.verdict == Verdict::Accepted)
}

fn line_of(text: &str, index: usize) -> &str {
    text.lines().nth(index).unwrap_or_default().trim()
}

pub fn agreeing_lines(expected: &str, output: &str) -> usize {
    let pairs = expected.lines().zip(output.lines());
    pairs
        .take_while(|(one, other)| one.trim() == other.trim())
        .count()
}

fn is_misspelling(wanted: &str, printed: &str) -> bool {
    let words = |line: &str| {
        line.to_lowercase()
            .replace(|letter: char| letter.is_ascii_digit(), "")
    };
    let (wanted, printed) = (words(wanted), words(printed));
    let has_word =
        wanted.contains(char::is_alphabetic) && wanted.len().max(printed.len()) <= LONGEST_LINE;
    // `impossible` is no misspelling of `possible`.
    let is_opposite = |long: &str, short: &str| {
        ["im", "in", "un", "not ", "no "]
            .iter()
            .any(|it| long != short && long.replacen(it, "", 1) == short)
    };
    has_word
        && strsim::normalized_damerau_levenshtein(&wanted, &printed) >= LEAST_LIKENESS
        && !is_opposite(&wanted, &printed)
        && !is_opposite(&printed, &wanted)
}

fn without(output: &str, pieces: &[&Piece], takes_line: bool) -> String {
    let mut longest_first = Vec::from_iter(pieces.iter().map(|piece| piece.text.as_str()));
    longest_first.sort_by_key(|text| usize::MAX - text.len());
    let mut cleaned = String::new();
    for line in output.split_inclusive('\n') {
        let rest = longest_first
            .iter()
            .fold(line.to_owned(), |rest, text| rest.replace(text, ""));
        if rest == line {
            cleaned += line;
        } else if !takes_line {
            cleaned += rest.trim_start();
        }
    }
    cleaned
}

/// Those with a word or a label in them.
fn pieces(inquiry: &Inquiry) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (place, literal) in inquiry.files.literals() {
        for text in between_placeholders(literal) {
            let is_telling = |letter: char| letter.is_alphabetic() || ":=*?>".contains(letter);
            if text.chars().count() >= 2 && text.contains(is_telling) || text.starts_with("--") {
                pieces.push(Piece { text, place });
            }
        }
    }
    pieces
}

fn between_placeholders(literal: &str) -> Vec<String> {
    let mut pieces = vec![String::new()];
    let mut letters = literal.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '%' => {
                _ = letters.find(|it| *it == '%' || it.is_alphabetic() && !"lhLIz".contains(*it))
            }
            '{' => _ = letters.find(|it| *it == '}'),
            _ => {
                pieces
                    .last_mut()
                    .into_iter()
                    .for_each(|piece| piece.push(letter));
                continue;
            }
        }
        pieces.push(String::new());
    }
    pieces.iter().map(|piece| piece.trim().to_owned()).collect()
}
