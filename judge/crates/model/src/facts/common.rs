//! Parts of many messages.

use std::io;

use super::{Objection, facts};

facts! {
    /// The first few of some names.
    pub enum Listing {
        All { names: Vec<String> },
        Cut { names: Vec<String>, more: usize },
    }

    /// What to type in place of an unknown name.
    pub enum Suggestion {
        Nearest { name: String },
        Choices { choices: Listing },
        NoChoices,
    }

    /// Why the system refused. `said` is its own text, which is English.
    pub enum OsError {
        NotFound { said: String },
        WrongKindOfFile { said: String },
        Denied { said: String },
        ReadOnly { said: String },
        DiskFull { said: String },
        FileTooLarge { said: String },
        Other { said: String },
        Objection(Objection),
    }

    #[derive(Copy)]
    pub enum OsRemedy {
        CheckPath,
        CheckPermissions,
        FreeSpace,
        RaiseFileLimit,
    }

    /// Words that are not the judge's own: a compiler's, a checker's, or those of a stored report.
    pub enum Quoted {
        Words { words: String },
    }
}

impl Listing {
    pub fn of<T: AsRef<str>>(names: &[T], most: usize) -> Self {
        let first = names.iter().take(most);
        let shown = first.map(|name| name.as_ref().to_owned()).collect();
        if names.len() > most {
            Self::Cut {
                names: shown,
                more: names.len() - most,
            }
        } else {
            Self::All { names: shown }
        }
    }
}

impl Suggestion {
    const MOST_CHOICES: usize = 16;

    pub fn for_typo<T: AsRef<str>>(typed: &str, choices: &[T]) -> Self {
        match nearest(typed, choices) {
            Some(name) => Self::Nearest { name: name.into() },
            None if choices.is_empty() => Self::NoChoices,
            None => Self::Choices {
                choices: Listing::of(choices, Self::MOST_CHOICES),
            },
        }
    }
}

/// The choice that a typo probably meant.
pub fn nearest<'a, T: AsRef<str>>(typed: &str, choices: &'a [T]) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.75;
    let typed = typed.to_lowercase();
    let likeness = |choice: &str| strsim::jaro_winkler(&typed, &choice.to_lowercase());
    let choices = choices.iter().map(AsRef::as_ref);
    let best = choices.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) > LEAST_LIKENESS).then_some(best)
}

impl From<&io::Error> for OsError {
    fn from(error: &io::Error) -> Self {
        use io::ErrorKind::*;
        if let Some(objection) = Objection::within(error) {
            return objection.into();
        }
        let said = error.to_string();
        match error.kind() {
            NotFound => Self::NotFound { said },
            NotADirectory | IsADirectory => Self::WrongKindOfFile { said },
            PermissionDenied => Self::Denied { said },
            ReadOnlyFilesystem => Self::ReadOnly { said },
            StorageFull | QuotaExceeded => Self::DiskFull { said },
            FileTooLarge => Self::FileTooLarge { said },
            _ => Self::Other { said },
        }
    }
}

impl From<io::Error> for OsError {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

impl OsError {
    /// What helps when a file is the cause.
    pub fn remedy(&self) -> Option<OsRemedy> {
        match self {
            Self::NotFound { .. } | Self::WrongKindOfFile { .. } => Some(OsRemedy::CheckPath),
            Self::Denied { .. } | Self::ReadOnly { .. } => Some(OsRemedy::CheckPermissions),
            Self::DiskFull { .. } => Some(OsRemedy::FreeSpace),
            Self::FileTooLarge { .. } => Some(OsRemedy::RaiseFileLimit),
            Self::Objection(Objection::ControlledByOther) => Some(OsRemedy::CheckPermissions),
            Self::Other { .. } | Self::Objection(_) => None,
        }
    }
}

impl Quoted {
    pub fn new(words: impl Into<String>) -> Self {
        Self::Words {
            words: words.into(),
        }
    }
}
