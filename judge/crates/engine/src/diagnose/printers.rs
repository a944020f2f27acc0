//! Finds the line that printed what is wrong, where only the form of the output is.
//!
//! A copy of the source marks in its output where each print starts and ends.

use judge_model::{Cause, Mistake, Result};

use super::fixed_text::agreeing_lines;
use super::inquiry::Inquiry;
use crate::edits::{Edit, Editable};
use crate::lexing::Syntax;

/// A mark is the index of a line, or nothing, between two of these.
const FENCE: u8 = 0x1d;

pub fn find(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    let case = inquiry.case;
    let is_plain = case.rules.compares() && case.has_answer && !case.rules.task.is_interactive();
    let Some(source) = inquiry.source.clone().filter(|_| is_plain) else {
        return Ok(None);
    };
    let (expected, plain) = (inquiry.expected(), inquiry.plain_replay()?);
    if plain.output.trim_ascii().is_empty() && !expected.trim().is_empty() {
        return Ok(Some(inquiry.cause(None, Mistake::ReachesNoPrint)));
    }
    let Some((offset, mistake)) = fault_of_form(&expected, &plain.output) else {
        return Ok(None);
    };
    let Some(marked) = with_marks(&source) else {
        return Ok(None);
    };
    let Some(replay) = inquiry.replay_edited(&marked.apply(&source.text))? else {
        return Ok(None);
    };
    let line = printer_of(&replay.output, &plain.output, offset);
    Ok(line.map(|line| inquiry.cause(inquiry.main_place(line), mistake)))
}

/// Where in the output the first wrong line has a stray byte or a wrong separator, and nothing else is wrong with it.
fn fault_of_form(expected: &str, output: &[u8]) -> Option<(usize, Mistake)> {
    let right_lines = |printed: &[u8]| agreeing_lines(expected, &String::from_utf8_lossy(printed));
    let is_stray =
        |byte: &u8| *byte == 0xff || byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let cleaned = Vec::from_iter(output.iter().copied().filter(|it| !is_stray(it)));
    let is_whole = String::from_utf8_lossy(&cleaned).trim() == expected.trim();
    if cleaned.len() < output.len() && (is_whole || right_lines(&cleaned) > right_lines(output)) {
        return Some((output.iter().position(is_stray)?, Mistake::PrintsInvisible));
    }

    // A sign or a point may be part of a wrong number.
    let is_separator = |byte: &u8| {
        let is_foreign = byte.is_ascii_punctuation() && !expected.contains(char::from(*byte));
        byte.is_ascii_whitespace() || is_foreign && !b"-.".contains(byte)
    };
    let visible = |text: &[u8]| Vec::from_iter(text.iter().copied().filter(|it| !is_separator(it)));
    let mut start = 0;
    for (wanted, printed) in expected
        .lines()
        .zip(output.split_inclusive(|it| *it == b'\n'))
    {
        let (wanted, trimmed) = (wanted.trim_end().as_bytes(), printed.trim_ascii_end());
        if wanted != trimmed {
            let is_same_line = !wanted.is_empty() && visible(wanted) == visible(trimmed);
            let agreeing = wanted
                .iter()
                .zip(trimmed)
                .take_while(|(one, other)| one == other)
                .count();
            let lacks_one = !printed.get(agreeing).is_some_and(is_separator);
            let offset = (start + agreeing).saturating_sub(usize::from(lacks_one));
            let is_form = is_same_line || visible(expected.as_bytes()) == visible(output);
            return is_form.then_some((offset, Mistake::WrongSeparator));
        }
        start += printed.len();
    }
    None
}

fn with_marks(source: &Editable) -> Option<Edit> {
    let mut changes = Vec::new();
    for print in source.prints() {
        let (start, end) = (print.range.start, print.range.end);
        let call = |line: &str| {
            let mark = format!("\"\\{FENCE:03o}{line}\\{FENCE:03o}\"");
            match source.syntax {
                Syntax::Python => format!("print({mark}, end='')"),
                Syntax::Java => format!("System.out.print({mark});"),
                _ if source.code[start..end].contains("cout") => format!("std::cout << {mark};"),
                _ => format!("printf({mark});"),
            }
        };
        let line = source.text[..start].matches('\n').count();
        let (before, after) = (call(&line.to_string()), call(""));
        let (before, after) = match source.syntax {
            Syntax::Python => (format!("{before}; "), format!("; {after}")),
            Syntax::C | Syntax::Java => (format!("{{{before}"), format!("{after}}}")),
            _ => return None,
        };
        changes.extend([(start..start, before), (end..end, after)]);
    }
    (!changes.is_empty()).then_some(Edit(changes))
}

/// None, unless the marks changed nothing else.
fn printer_of(marked: &[u8], plain: &[u8], offset: usize) -> Option<usize> {
    let (mut text, mut line, mut found) = (Vec::new(), None, None);
    for (index, piece) in marked.split(|it| *it == FENCE).enumerate() {
        if index % 2 == 1 {
            line = String::from_utf8_lossy(piece).parse().ok();
            continue;
        }
        if (text.len()..text.len() + piece.len()).contains(&offset) {
            found = line;
        }
        text.extend_from_slice(piece);
    }
    found.filter(|_| text == plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_value_is_no_fault_of_form() {
        for (expected, output, fault) in [
            ("1 2\n", &b"12\n"[..], Some((0, Mistake::WrongSeparator))),
            ("1\n2\n", b"1\n'2'", Some((2, Mistake::WrongSeparator))),
            ("ab\n", b"ab\xff", Some((2, Mistake::PrintsInvisible))),
            ("1\n", b"10\n", None),
            ("15\n", b"1.5\n", None),
            ("5\n", b"-5\n", None),
            ("5\n", b"6\0\n", None),
        ] {
            assert_eq!(fault_of_form(expected, output), fault, "{expected}");
        }
    }
}
