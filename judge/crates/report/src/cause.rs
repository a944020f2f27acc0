//! A failure's cause in words.

use judge_model::{Cause, Fix, message};

use super::catalogue::Locale;

impl Locale {
    pub(super) fn fix(self, fix: &Fix) -> String {
        let place = format!("{}:{}", fix.file, fix.line);
        self.say(&message!("FixText-Heading", place, count = fix.cases))
    }

    /// What is wrong and the remedy, without the place.
    pub(super) fn cause(self, cause: &Cause) -> String {
        match cause.sighting.clone() {
            Some(sighting) => self.say(&message!(
                "CausePhrase-Seen",
                mistake = cause.mistake,
                sighting
            )),
            None => self.say(&cause.mistake),
        }
    }
}

/// Such as `a.cpp:8`, which editors and terminals can follow.
pub fn place(cause: &Cause) -> String {
    match cause.line {
        Some(line) => format!("{}:{line}", cause.file),
        None => cause.file.clone(),
    }
}

/// The line as a compiler would quote it.
pub fn quoted_line(cause: &Cause) -> Option<String> {
    Some(format!("{} | {}", cause.line?, cause.text.as_ref()?))
}
