//! Takes a mistake that a debug build found out of the source, to see whether it matters.

use std::path::Path;

use judge_model::{Cause, Mistake, Result, Sighting, Verdict};

use super::inquiry::Inquiry;
use crate::edits::{Edit, Editable};
use crate::lexing::{self, Token, partner};

/// What becomes of the failure without the mistake.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Passes,
    Changes,
    Nothing,
    /// We know no way to remove it.
    Unknown,
}

pub fn effect(inquiry: &mut Inquiry, source: &Editable, cause: &Cause) -> Result<Effect> {
    let before = inquiry.plain_replay()?;
    let edits = removals(source, cause).filter(|_| before.verdict.is_failure());
    let Some(edits) = edits else {
        return Ok(Effect::Unknown);
    };
    let mut effect = Effect::Nothing;
    for edit in edits {
        let Some(after) = inquiry.replay_edited(&edit.apply(&source.text))? else {
            return Ok(Effect::Unknown);
        };
        // Where nothing is compared, an edit can only be seen to end a crash.
        if matches!(after.verdict, Verdict::Accepted | Verdict::Skipped) {
            return Ok(Effect::Passes);
        }
        if after.verdict != before.verdict || after.output != before.output {
            effect = Effect::Changes;
        }
    }
    Ok(effect)
}

fn removals(source: &Editable, cause: &Cause) -> Option<Vec<Edit>> {
    match &cause.mistake {
        Mistake::IntOverflow { .. } => Some(vec![widened(source)?]),
        // The value that it had may be one of these by chance.
        Mistake::Unset { name: Some(name) } => ["0", "1"]
            .into_iter()
            .map(|value| initialised(source, name, value))
            .collect(),
        Mistake::IndexOutOfRange | Mistake::BadAddress => Some(vec![enlarged(source, cause)?]),
        _ => None,
    }
}

/// A text whose debug build gets past this mistake, and so can find the next one. Its reports name the source's `path`.
pub fn bypass(source: &Editable, path: &Path, cause: &Cause) -> Option<String> {
    let (text, pragma) = match cause.mistake {
        // A hash overflows whatever its type.
        Mistake::IntOverflow { .. } | Mistake::LongOverflow { .. } => {
            (source.text.clone(), r#"#pragma GCC optimize("wrapv")"#)
        }
        _ => (removals(source, cause)?.first()?.apply(&source.text), ""),
    };
    let (includes, rest) = text.split_at(source.end_of_includes());
    let line = includes.matches('\n').count() + 1;
    Some(format!(
        "{includes}\n{pragma}\n#line {line} {path:?}\n{rest}"
    ))
}

/// Every `int` as `long long`, with the formats that go with them.
pub fn widened(source: &Editable) -> Option<Edit> {
    let tokens = source.tokens();
    let mut changes = Vec::new();
    for (at, token) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.text == "int")
    {
        let text = |at: usize| lexing::text_at(&tokens, at);
        let is_mains =
            (1..=2).any(|back| text(at.wrapping_sub(back)) == "main") || text(at + 1) == "main";
        if !is_mains && !["long", "short", "define"].contains(&text(at.wrapping_sub(1))) {
            changes.push((token.range(), "long long".to_owned()));
        }
    }
    for literal in &source.literals {
        for (at, _) in source.text[literal.clone()].match_indices("%d") {
            changes.push((literal.start + at + 1..literal.start + at + 1, "ll".into()));
        }
    }
    changes.sort_by_key(|(range, _)| range.start);
    (!changes.is_empty()).then_some(Edit(changes))
}

/// Gives a variable a value where it is first declared.
fn initialised(source: &Editable, name: &str, value: &str) -> Option<Edit> {
    let tokens = source.tokens();
    let mut declarations = tokens.windows(3).filter(|three| {
        let is_in_statement = source
            .units
            .iter()
            .any(|unit| unit.range.contains(&three[1].start));
        three[1].text == name
            && [",", ";"].contains(&three[2].text)
            && (three[0].text == "," || three[0].is_name())
            && !is_in_statement
    });
    let end = declarations.next()?[1].range().end;
    declarations
        .next()
        .is_none()
        .then(|| Edit::new(end..end, format!(" = {value}")))
}

/// An array where it is declared.
struct Array<'a> {
    name: Token<'a>,
    /// For each dimension, its size as written and the bracket after it.
    sizes: Vec<(&'a str, usize)>,
}

/// Those that the line of a cause names, or else all, since it may reach one through a pointer.
fn arrays_behind<'a>(source: &'a Editable, cause: &Cause) -> Vec<Array<'a>> {
    let tokens = source.tokens();
    let mut arrays = Vec::new();
    for (at, &name) in tokens.iter().enumerate() {
        let before = lexing::text_at(&tokens, at.wrapping_sub(1));
        let follows_type = at > 0 && tokens[at - 1].is_name() || [",", "*", ">"].contains(&before);
        let is_in_statement = source
            .units
            .iter()
            .any(|unit| unit.range.contains(&name.start));
        if !name.is_name() || !follows_type || is_in_statement {
            continue;
        }
        let (mut sizes, mut open) = (Vec::new(), at + 1);
        while lexing::text_at(&tokens, open) == "["
            && let Some(close) = partner(&tokens, open).filter(|close| *close > open + 1)
        {
            let end = tokens[close].start;
            sizes.push((source.text[tokens[open].range().end..end].trim(), end));
            open = close + 1;
        }
        if !sizes.is_empty() && [",", ";", "="].contains(&lexing::text_at(&tokens, open)) {
            arrays.push(Array { name, sizes });
        }
    }

    let line = cause.text.as_deref().unwrap_or_default();
    let on_line = Vec::from_iter(line.split(|letter| !lexing::is_in_word(letter)));
    narrow(&mut arrays, |array| on_line.contains(&array.name.text));
    if let Some(Sighting::Index { size, .. }) = &cause.sighting {
        let may_be = |written: &str| written == size || written.parse::<u64>().is_err();
        narrow(&mut arrays, |array| {
            array.sizes.iter().any(|(it, _)| may_be(it))
        });
    }
    arrays
}

fn narrow(arrays: &mut Vec<Array>, fits: impl Fn(&Array) -> bool) {
    if arrays.iter().any(&fits) {
        arrays.retain(fits);
    }
}

fn enlarged(source: &Editable, cause: &Cause) -> Option<Edit> {
    if matches!(&cause.sighting, Some(Sighting::Index { index, .. }) if index.starts_with('-')) {
        return None;
    }
    let mut changes = Vec::new();
    for array in arrays_behind(source, cause) {
        // About a million more elements, whatever the shape.
        let room = [1_000_000, 1_000].get(array.sizes.len() - 1).unwrap_or(&64);
        for (_, end) in array.sizes {
            changes.push((end..end, format!(" + {room}")));
        }
    }
    changes.sort_by_key(|(range, _)| range.start);
    (!changes.is_empty()).then_some(Edit(changes))
}

/// Names the array, for an overrun that a larger one cures.
pub fn with_array_named(source: &Editable, cause: Cause) -> Cause {
    let is_overrun = matches!(
        cause.mistake,
        Mistake::IndexOutOfRange | Mistake::BadAddress
    );
    match &arrays_behind(source, &cause)[..] {
        [array] if is_overrun => Cause {
            mistake: Mistake::ArrayTooSmall {
                name: array.name.text.into(),
                line: source.text[..array.name.start].matches('\n').count() + 1,
            },
            ..cause
        },
        _ => cause,
    }
}
