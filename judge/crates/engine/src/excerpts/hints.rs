//! Guesses at why a case failed. Each is checked before it is given.

use std::path::Path;

use judge_model::{
    ByteOrderMark, Comparison, Hint, Layout, MIB, TextEncoding, Tolerance, Verdict, text,
};
use judge_os::files;
use judge_os::sys::{Cause, Ending, LimitedResource};
use judge_run::compare::{self, Bytes, Kind, Pair};
use judge_run::run;

use crate::verdicts::{Evidence, Job, Mismatch, Spot};

/// Hints that need the whole output in memory or hashed are tried only up to this size.
const SMALL: u64 = 4 * MIB;
const USUAL_TOLERANCES: [f64; 3] = [1e-6, 1e-4, 1e-2];

pub fn about_output(pair: &Pair, rule: &Comparison, mismatch: &Mismatch) -> Option<Hint> {
    let rest = from_wrong_token(pair, mismatch);
    let accepts = |looser: Comparison| {
        let compared = match &rest {
            Some(rest) if !looser.layout.is_unordered() => rest,
            _ => pair,
        };
        looser != *rule && compared.agrees(&looser).unwrap_or(false)
    };
    let accepts_by = |layout| accepts(Comparison { layout, ..*rule });

    if rule.layout == Layout::Exact
        && let Some(hint) = only_crlf_differs(pair)
    {
        return Some(hint);
    }
    if !rule.layout.is_unordered() && accepts_by(Layout::Lines) {
        return Some(Hint::OnlyLineEndsDiffer);
    }
    if accepts_by(Layout::Tokens) {
        return Some(Hint::OnlyWhitespaceDiffers);
    }
    let ignoring_case = Comparison {
        ignore_case: true,
        ..*rule
    };
    if accepts(ignoring_case) {
        return Some(Hint::OnlyLetterCaseDiffers);
    }
    if rule.tolerance.is_none()
        && let Some(bound) = covering_tolerance(pair, mismatch)
    {
        let tolerance = Some(Tolerance::both(bound));
        if accepts(Comparison { tolerance, ..*rule }) {
            let tolerance = format!("{bound:e}");
            return Some(Hint::OnlyRoundingDiffers { tolerance });
        }
    }

    if pair.expected.size().max(pair.actual.size()) > SMALL {
        return None;
    }
    if rule.tolerance.is_none() && accepts_by(Layout::UnorderedLines) {
        return Some(Hint::OnlyOrderDiffers);
    }
    about_encoding(pair, rule)
}

/// On Windows, a program that prints `\n` writes CRLF.
fn only_crlf_differs(pair: &Pair) -> Option<Hint> {
    let small = |side: &dyn Bytes| side.slice(0..SMALL).ok().filter(|_| side.size() <= SMALL);
    let (expected, actual) = (small(&*pair.expected)?, small(&*pair.actual)?);
    let is_in_output = actual.len() > expected.len();
    (with_line_feeds(&expected) == with_line_feeds(&actual))
        .then_some(Hint::OnlyCrlfDiffers { is_in_output })
}

fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for (index, &byte) in text.iter().enumerate() {
        if !text[index..].starts_with(b"\r\n") {
            plain.push(byte);
        }
    }
    plain
}

/// What the rule accepted a looser one does too, so that may start at the wrong token.
fn from_wrong_token<'a>(pair: &'a Pair, mismatch: &Mismatch) -> Option<Pair<'a>> {
    let Mismatch::At { expected, actual } = mismatch else {
        return None;
    };
    if expected.found.kind != Kind::Token || actual.found.kind != Kind::Token {
        return None;
    }
    Some(pair.starting_at(expected.found.range.start, actual.found.range.start))
}

/// A usual tolerance that covers the first wrong number, unless the expected one is a whole number as written.
fn covering_tolerance(pair: &Pair, mismatch: &Mismatch) -> Option<f64> {
    let Mismatch::At { expected, actual } = mismatch else {
        return None;
    };
    let expected_value = expected.number(&*pair.expected)?;
    let actual_value = actual.number(&*pair.actual)?;
    if !has_fraction(expected, &*pair.expected) {
        return None;
    }

    let covers = |&bound: &f64| Tolerance::both(bound).allows(expected_value, actual_value);
    USUAL_TOLERANCES.into_iter().find(covers)
}

fn has_fraction(number: &Spot, bytes: &dyn Bytes) -> bool {
    let written = bytes.slice(number.found.range.clone()).unwrap_or_default();
    written.iter().any(|byte| b".eE".contains(byte))
}

fn about_encoding(pair: &Pair, rule: &Comparison) -> Option<Hint> {
    let expected_bytes = pair.expected.slice(0..SMALL).ok()?;
    let actual_bytes = pair.actual.slice(0..SMALL).ok()?;
    let expected = encoding_of(&expected_bytes)?;
    let actual = encoding_of(&actual_bytes)?;
    if expected == actual {
        return None;
    }

    let expected_text = as_plain_utf8(&expected_bytes)?;
    let actual_text = as_plain_utf8(&actual_bytes)?;
    if !Pair::raw(&expected_text, &actual_text).agrees(rule).ok()? {
        return None;
    }
    Some(Hint::OnlyEncodingDiffers { expected, actual })
}

/// None for one that the hint has no advice for.
fn encoding_of(bytes: &[u8]) -> Option<TextEncoding> {
    match compare::mark_of(bytes) {
        Some(ByteOrderMark::Utf8) => Some(TextEncoding::Utf8WithMark),
        Some(ByteOrderMark::Utf16) => Some(TextEncoding::Utf16),
        None if str::from_utf8(bytes).is_ok() => Some(TextEncoding::Utf8),
        None => (text::encoding_of(bytes) == encoding_rs::GBK).then_some(TextEncoding::Gbk),
    }
}

fn as_plain_utf8(bytes: &[u8]) -> Option<Vec<u8>> {
    Some(text::decode(bytes)?.replace("\r\n", "\n").into_bytes())
}

/// How much of an input is searched for CRLF.
const INPUT_BYTES: u64 = 64 * 1024;

pub fn about_run(job: &Job, verdict: Verdict, evidence: &Evidence) -> Vec<Hint> {
    let mut hints = Vec::new();
    hints.extend(evidence.refusal.map(Hint::Refused));
    if verdict == Verdict::RuntimeError {
        hints.extend(about_inherited_limits(job, evidence));
    }
    // For a source, an experiment tells whether it matters.
    if job.program.language.is_none() {
        hints.extend(about_windows_input(job.case.input.path()));
    }

    let task = &job.case.rules.task;
    if let Some(name) = task.input_file()
        && evidence.input_file_unread
    {
        hints.push(Hint::InputFileUnread { name: name.into() });
    }
    if task.is_interactive() && evidence.ending == Some(Ending::Killed(Cause::Wall)) {
        hints.push(Hint::FlushInDialogue);
    }
    hints
}

/// The limits that could have caused a crash without leaving a trace, as one huge local array does.
fn about_inherited_limits(job: &Job, evidence: &Evidence) -> Vec<Hint> {
    let mut hints = Vec::new();
    for limit in run::tight_limits(&job.limits()) {
        let could_be_cause = match limit.resource {
            LimitedResource::Stack => evidence.ending.is_some_and(Ending::is_memory_fault),
            LimitedResource::AddressSpace | LimitedResource::Data => evidence.stderr.size == 0,
            _ => false,
        };
        if could_be_cause {
            let limit = limit.into();
            hints.push(Hint::TightMemoryLimit { limit });
        }
    }
    hints
}

fn about_windows_input(input: &Path) -> Option<Hint> {
    let head = files::head(input, INPUT_BYTES);
    let has_crlf = memchr::memmem::find(&head, b"\r\n").is_some();
    match compare::mark_of(&head) {
        Some(mark) => Some(Hint::InputHasMark { mark, has_crlf }),
        None if has_crlf => Some(Hint::InputHasCrlf),
        None => None,
    }
}
