//! The compiler's warnings about a debug build, as far as a run bears them out.

use std::sync::LazyLock;

use judge_model::{Cause, Layout, MIB, Mistake, Program, Result, Verdict, text};
use judge_os::files;
use regex::Regex;

use super::inquiry::{Inquiry, Replay};
use super::own_files::Place;
use super::removals;
use super::sanitizer::{self, Report};
use crate::build::WARNINGS;

pub struct Warnings(Vec<Warning>);

struct Warning {
    place: Place,
    mistake: Mistake,
    proof: Proof,
}

/// What must be seen before a warning counts as the cause.
#[derive(Clone, Copy, PartialEq)]
enum Proof {
    /// It is wrong on every input.
    None,
    /// The debug build, whose garbage is another, prints something else.
    OutputChanges,
    /// That, or the case has a number which the format cuts off.
    LargeNumber,
    /// The debug build crashes.
    Crash,
    /// The case passes with every `int` widened.
    Widening,
}

impl Warnings {
    pub fn of(inquiry: &Inquiry, program: &Program) -> Self {
        let path = program.folder.clone().unwrap_or_default().join(WARNINGS);
        let said = String::from_utf8_lossy(&files::head(&path, MIB)).replace(['‘', '’'], "'");
        let lines: Vec<&str> = said.lines().collect();

        let mut warnings = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let Some((location, words)) = line.split_once(" warning: ") else {
                continue;
            };
            // A use inside a library's template is followed by a note on the user's declaration.
            let notes = lines[index + 1..].iter();
            let mut notes = notes.take_while(|line| !line.contains(" warning: "));
            let declaration = notes.find(|line| line.contains("declared here"));
            let place = inquiry.files.place_in(location);
            let Some(place) = place.or_else(|| inquiry.files.place_in(declaration?)) else {
                continue;
            };
            if let Some((mistake, proof)) = classify(words, inquiry.files.text(place)) {
                warnings.push(Warning {
                    place,
                    mistake,
                    proof,
                });
            }
        }
        Self(warnings)
    }

    /// The warning that tells better than a sanitizer's report what went wrong.
    pub fn behind(&self, inquiry: &Inquiry, report: &Report) -> Option<Cause> {
        let is_unset = |warning: &&Warning| matches!(warning.mistake, Mistake::Unset { .. });
        let is_about_pointer = matches!(report.mistake, Mistake::NullPointer | Mistake::BadAddress);
        let explains = |warning: &&Warning| match warning.mistake {
            Mistake::Dangling => is_about_pointer,
            Mistake::MissingReturn | Mistake::Narrowing => false,
            _ => Some(warning.place) == report.place && (is_about_pointer || !is_unset(warning)),
        };
        let mut found = self.0.iter().find(explains);
        if found.is_none() && report.shows_unset_value {
            let Some(warning) = self.0.iter().find(is_unset) else {
                return Some(inquiry.cause(report.place, Mistake::Unset { name: None }));
            };
            found = Some(warning);
        }
        found.map(|warning| inquiry.cause(Some(warning.place), warning.mistake.clone()))
    }

    /// For a checked run that reported nothing.
    pub fn borne_out(&self, inquiry: &mut Inquiry, checked: &Replay) -> Result<Option<Cause>> {
        if let Some(cause) = self.narrowing(inquiry)? {
            return Ok(Some(cause));
        }
        let shows_unset = sanitizer::holds_unset_value(&String::from_utf8_lossy(&checked.output));
        if self.0.is_empty() && !shows_unset {
            return Ok(None);
        }
        let plain = inquiry.plain_replay()?;
        let output_changes = checked.has_ended() && plain.output != checked.output;

        for warning in &self.0 {
            let is_proved = match warning.proof {
                Proof::None => true,
                Proof::OutputChanges => output_changes,
                Proof::LargeNumber => {
                    let is_padded = warning.mistake == Mistake::WindowsFormat
                        && inquiry.case.rules.comparison.layout != Layout::Tokens
                        && memchr::memmem::find(&plain.output, &[b' '; 40]).is_some();
                    output_changes || is_padded || has_large_number(inquiry)
                }
                Proof::Crash | Proof::Widening => false,
            };
            if is_proved {
                let mistake = warning.mistake.clone();
                return Ok(Some(inquiry.cause(Some(warning.place), mistake)));
            }
        }
        let unset = inquiry.cause(None, Mistake::Unset { name: None });
        Ok((shows_unset && output_changes).then_some(unset))
    }

    /// No sanitizer sees a value that is cut off as it is stored or read.
    fn narrowing(&self, inquiry: &mut Inquiry) -> Result<Option<Cause>> {
        let with = |proof| Vec::from_iter(self.0.iter().filter(|it| it.proof == proof));
        let conversions = with(Proof::Widening);
        let is_likely = !conversions.is_empty() || has_large_number(inquiry);
        let source = inquiry
            .source
            .clone()
            .filter(|_| is_likely && with(Proof::LargeNumber).is_empty());
        let Some(text) = source.and_then(|it| Some(removals::widened(&it)?.apply(&it.text))) else {
            return Ok(None);
        };
        let passes = inquiry
            .replay_edited(&text)?
            .is_some_and(|it| it.verdict == Verdict::Accepted);
        let place = match conversions[..] {
            [only] => Some(only.place),
            _ => None,
        };
        Ok(passes.then(|| inquiry.cause(place, Mistake::Narrowing)))
    }
}

fn has_large_number(inquiry: &Inquiry) -> bool {
    let case = inquiry.case;
    [case.input.path(), &case.answer].iter().any(|path| {
        let head = files::head(path, MIB);
        let is_large = |token: &str| token.parse::<i64>().is_ok() && token.parse::<i32>().is_err();
        String::from_utf8_lossy(&head)
            .split_whitespace()
            .any(is_large)
    })
}

fn classify(words: &str, line: &str) -> Option<(Mistake, Proof)> {
    let quoted = |index: usize| words.split('\'').nth(2 * index + 1).map(text::visible);
    if words.contains("uninitialized") {
        let is_name = |name: &String| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let name = quoted(0).filter(is_name);
        let proof = if words.contains(" is used uninitialized") && name.is_some() {
            Proof::None
        } else {
            Proof::OutputChanges
        };
        return Some((Mistake::Unset { name }, proof));
    }
    if words.contains("-Wreturn-type") {
        return Some((Mistake::MissingReturn, Proof::OutputChanges));
    }
    if words.contains("-Wreturn-local-addr") || words.contains("-Wreturn-stack-address") {
        return Some((Mistake::Dangling, Proof::Crash));
    }
    let is_from_long = quoted(0).is_some_and(|it| !it.contains("size")) && words.contains("long");
    if words.contains("conversion")
        && is_from_long
        && words.contains("to 'int'")
        && !words.contains("unsigned")
    {
        return Some((Mistake::Narrowing, Proof::Widening));
    }
    if !words.contains("-Wformat") {
        return None;
    }
    if line.contains("%I64") {
        return Some((Mistake::WindowsFormat, Proof::LargeNumber));
    }
    if words.contains("expects a matching") {
        let format = quoted(0)?;
        return Some((Mistake::MissingArgument { format }, Proof::None));
    }
    wrong_format(words)
}

fn wrong_format(words: &str) -> Option<(Mistake, Proof)> {
    static MISMATCH: LazyLock<Option<Regex>> = LazyLock::new(|| {
        // GCC's words, and then Clang's.
        let start = "format (?:'([^']+)' expects argument of|specifies) type '([^']+)',? but (?:argument [0-9]+|the argument) has";
        Regex::new(&format!("{start} type '([^']+)'(?: .aka '([^']+)')?")).ok()
    });
    let parts = MISMATCH.as_ref()?.captures(words)?;
    let format = text::visible(parts.get(1).map_or("%", |it| it.as_str()));
    let wanted = Type::read(&parts[2])?;
    let argument = parts.get(4).or(parts.get(3))?.as_str();
    let given = Type::read(argument)?;

    if wanted.is_pointer && !given.is_pointer {
        return Some((Mistake::MissingAmpersand { format }, Proof::None));
    }
    let proof = if wanted.is_pointer != given.is_pointer || wanted.is_float != given.is_float {
        Proof::None
    } else if wanted.bytes == given.bytes {
        return None;
    } else if wanted.is_float {
        Proof::None
    } else if argument.contains("unsigned") {
        // `%d` with a container's size works.
        Proof::OutputChanges
    } else {
        Proof::LargeNumber
    };
    let argument = text::visible(argument.trim_end_matches([' ', '*']));
    Some((Mistake::WrongFormat { format, argument }, proof))
}

/// A type of C's own.
struct Type {
    is_pointer: bool,
    is_float: bool,
    bytes: usize,
}

impl Type {
    fn read(name: &str) -> Option<Self> {
        const SIZES: [(&str, usize); 8] = [
            ("long double", 16),
            ("double", 8),
            ("float", 4),
            ("long", 8),
            ("short", 2),
            ("char", 1),
            ("bool", 1),
            ("int", 4),
        ];
        if name.contains(['<', '(']) {
            return None;
        }
        let (_, bytes) = SIZES.into_iter().find(|(word, _)| name.contains(word))?;
        Some(Self {
            is_pointer: name.ends_with('*'),
            is_float: name.contains("double") || name.contains("float"),
            bytes,
        })
    }
}
