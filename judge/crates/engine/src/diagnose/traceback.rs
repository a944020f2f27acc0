//! Reads the stack trace of Rust, Python, Java, Kotlin, JavaScript or Go, for the user's deepest frame.

use judge_model::{Cause, Mistake, Sighting, text};

use super::own_files::{OwnFiles, Place};

const PYTHONS_START: &str = "Traceback (most recent call last):";
const WIDEST_ERROR: usize = 160;
const RECURSION: [&str; 3] = ["RecursionError", "StackOverflowError", "Maximum call stack"];

/// The first that an error holds decides.
const SIGNS: &[(&str, Mistake)] = &[
    ("attempt to subtract with overflow", Mistake::RustUnderflow),
    ("attempt to shift", Mistake::BadShift),
    ("with overflow", Mistake::RustOverflow),
    ("capacity overflow", Mistake::ImpossibleAllocation),
    ("NegativeArraySize", Mistake::ImpossibleAllocation),
    ("Invalid array length", Mistake::ImpossibleAllocation),
    ("ZeroDivisionError", Mistake::DivisionByZero),
    (" by zero", Mistake::DivisionByZero),
    ("divisor of zero", Mistake::DivisionByZero),
    ("from empty", Mistake::EmptyContainer),
    ("an empty", Mistake::EmptyContainer),
    ("EmptyStack", Mistake::EmptyContainer),
    ("IndexError", Mistake::IndexOutOfRange),
    ("IndexOutOfBounds", Mistake::IndexOutOfRange),
    ("index out of", Mistake::IndexOutOfRange),
    ("out of range for slice", Mistake::IndexOutOfRange),
    ("KeyError", Mistake::MissingKey),
    ("no entry found for key", Mistake::MissingKey),
    ("NullPointer", Mistake::NullPointer),
    ("'NoneType'", Mistake::NullPointer),
    ("properties of undefined", Mistake::NullPointer),
    ("properties of null", Mistake::NullPointer),
    ("nil pointer", Mistake::NullPointer),
    ("on a `None` value", Mistake::NullPointer),
    ("EOFError", Mistake::EndOfInput),
    ("invalid literal for int", Mistake::NotANumber),
    ("values to unpack", Mistake::NotANumber),
    ("NumberFormatException", Mistake::NotANumber),
    ("InputMismatchException", Mistake::NotANumber),
    ("ParseIntError", Mistake::NotANumber),
    ("MemoryError", Mistake::OutOfMemory),
    ("AssertionError", Mistake::AssertionFailed),
    ("assertion ", Mistake::AssertionFailed),
];

struct Trace<'a> {
    error: &'a str,
    /// The innermost first.
    frames: Vec<&'a str>,
}

pub fn read(files: &OwnFiles, stderr: &str) -> Option<Cause> {
    let trace = of_python(stderr).or_else(|| of_others(stderr))?;
    let is_runtimes = |frame: &&&str| frame.contains("at java.") || frame.contains("node:internal");
    let mut own: Vec<(Place, &str)> = Vec::new();
    for frame in trace.frames.iter().filter(|frame| !is_runtimes(frame)) {
        own.extend(files.place_in(frame).map(|place| (place, *frame)));
    }

    if RECURSION.iter().any(|sign| trace.error.contains(sign)) {
        let count = |place: Place| own.iter().filter(|(other, _)| *other == place).count();
        let &(place, frame) = own.iter().max_by_key(|(place, _)| count(*place))?;
        let function = function_in(frame).filter(|name| files.mention(name));
        return Some(files.cause_at(place, Mistake::RecursionLimit { function }));
    }

    let &(place, _) = own.first()?;
    let known = SIGNS.iter().find(|(sign, _)| trace.error.contains(sign));
    let mistake = known.map_or(Mistake::Uncaught, |(_, mistake)| mistake.clone());
    let words = text::clip(&text::visible(trace.error.trim()), WIDEST_ERROR);
    let mut cause = files.cause_at(place, mistake);
    cause.sighting = Some(Sighting::Words { words });
    Some(cause)
}

fn of_python(stderr: &str) -> Option<Trace<'_>> {
    let (_, last) = stderr.rsplit_once(PYTHONS_START)?;
    let lines = || last.lines().skip(1);
    let mut frames: Vec<&str> = lines().take_while(|line| line.starts_with(' ')).collect();
    frames.retain(|line| line.starts_with("  File "));
    frames.reverse();
    let error = lines().find(|line| !line.starts_with(' '))?;
    Some(Trace { error, frames })
}

/// These name the error first, and then the frames from the innermost on.
fn of_others(stderr: &str) -> Option<Trace<'_>> {
    let lines: Vec<&str> = stderr.lines().collect();
    if let Some(start) = lines.iter().position(|it| it.contains(" panicked at ")) {
        return Some(Trace {
            error: lines.get(start + 1)?,
            frames: lines[start..].to_vec(),
        });
    }

    let is_frame = |line: &str| line.starts_with("\tat ") || line.starts_with("    at ");
    let starts_trace = |index: &usize| {
        let (line, next) = (lines[*index], lines.get(index + 1).copied());
        line.starts_with("panic: ") || (!is_frame(line) && next.is_some_and(is_frame))
    };
    // The last one is what caused the others.
    let start = (0..lines.len()).rfind(starts_trace)?;
    let error = lines[start].trim_start_matches("Caused by: ");
    let after_thread = error.strip_prefix("Exception in thread \"");
    let after_thread = after_thread.and_then(|rest| rest.split_once("\" "));
    Some(Trace {
        error: after_thread.map_or(error, |(_, error)| error),
        frames: lines[start + 1..].to_vec(),
    })
}

/// From `File "a.py", line 3, in f`, `at Main.f(Main.java:3)` or `at f (a.js:3:1)`.
pub fn function_in(frame: &str) -> Option<String> {
    let qualified = match frame.rsplit_once(" in ") {
        Some((_, name)) => name,
        None => frame.trim().strip_prefix("at ")?.split_once('(')?.0,
    };
    let name = qualified.trim().rsplit('.').next()?;
    let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && !name.is_empty()).then(|| name.to_owned())
}
