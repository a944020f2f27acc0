//! The one form in which all facts are serialised, for caches and for the runner's helper.
//!
//! Deriving serde's traits for each of several hundred variants would add minutes to the build.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Lines, Message, Size};
use crate::Verdict;

#[derive(Serialize, Deserialize)]
pub enum Stored {
    Text(String),
    Path(PathBuf),
    List(Vec<Stored>),
    Message(Message),
    /// Named, so that a fact of another shape is refused and not misread.
    Variant(String, Vec<(String, Stored)>),
}

pub trait Storable: Sized {
    fn store(&self) -> Stored;
    fn restore(stored: &Stored) -> Option<Self>;
}

impl Stored {
    pub fn variant(name: &str, fields: Vec<(&str, Self)>) -> Self {
        let owned = |(name, field): (&str, Self)| (name.to_owned(), field);
        Self::Variant(name.to_owned(), fields.into_iter().map(owned).collect())
    }

    pub fn variant_name(&self) -> Option<&str> {
        match self {
            Self::Variant(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn field<T: Storable>(&self, wanted: &str) -> Option<T> {
        let Self::Variant(_, fields) = self else {
            return None;
        };
        let (_, field) = fields.iter().find(|(name, _)| name == wanted)?;
        T::restore(field)
    }
}

macro_rules! stored_as_text {
    ($($kind:ty),*) => {$(
        impl Storable for $kind {
            fn store(&self) -> Stored {
                Stored::Text(self.to_string())
            }

            fn restore(stored: &Stored) -> Option<Self> {
                match stored {
                    Stored::Text(text) => text.parse().ok(),
                    _ => None,
                }
            }
        }
    )*};
}

stored_as_text!(bool, char, f64, i32, i64, u16, u32, u64, usize, String);

/// Stores a struct such as `Size(u64)` as its one field.
macro_rules! stored_as_its_field {
    ($($name:ident),*) => {$(
        impl $crate::Storable for $name {
            fn store(&self) -> $crate::Stored {
                $crate::Storable::store(&self.0)
            }

            fn restore(stored: &$crate::Stored) -> Option<Self> {
                $crate::Storable::restore(stored).map(Self)
            }
        }
    )*};
}

pub(crate) use stored_as_its_field;

stored_as_its_field!(Size);

impl Storable for PathBuf {
    fn store(&self) -> Stored {
        Stored::Path(self.clone())
    }

    fn restore(stored: &Stored) -> Option<Self> {
        match stored {
            Stored::Path(path) => Some(path.clone()),
            _ => None,
        }
    }
}

impl Storable for Duration {
    fn store(&self) -> Stored {
        u64::try_from(self.as_nanos()).unwrap_or(u64::MAX).store()
    }

    fn restore(stored: &Stored) -> Option<Self> {
        u64::restore(stored).map(Self::from_nanos)
    }
}

impl Storable for Verdict {
    fn store(&self) -> Stored {
        Stored::Text(self.code().to_owned())
    }

    fn restore(stored: &Stored) -> Option<Self> {
        serde_json::from_value(String::restore(stored)?.into()).ok()
    }
}

impl<T: Storable> Storable for Vec<T> {
    fn store(&self) -> Stored {
        Stored::List(self.iter().map(T::store).collect())
    }

    fn restore(stored: &Stored) -> Option<Self> {
        match stored {
            Stored::List(items) => items.iter().map(T::restore).collect(),
            _ => None,
        }
    }
}

impl<T: Storable> Storable for Lines<T> {
    fn store(&self) -> Stored {
        self.0.store()
    }

    fn restore(stored: &Stored) -> Option<Self> {
        Vec::restore(stored).map(Self)
    }
}

impl Storable for Message {
    fn store(&self) -> Stored {
        Stored::Message(self.clone())
    }

    fn restore(stored: &Stored) -> Option<Self> {
        match stored {
            Stored::Message(message) => Some(message.clone()),
            _ => None,
        }
    }
}

impl<T: Storable> Storable for Option<T> {
    fn store(&self) -> Stored {
        Stored::List(self.iter().map(T::store).collect())
    }

    fn restore(stored: &Stored) -> Option<Self> {
        Some(Vec::restore(stored)?.pop())
    }
}

impl<T: Storable> Storable for Box<T> {
    fn store(&self) -> Stored {
        T::store(self)
    }

    fn restore(stored: &Stored) -> Option<Self> {
        T::restore(stored).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::{Action, Error, Listing, Quoted, Suggestion, Unjudged};

    #[track_caller]
    fn assert_restored<T: Storable + PartialEq + std::fmt::Debug>(value: T) {
        let json = serde_json::to_vec(&value.store()).unwrap();
        let stored = serde_json::from_slice(&json).unwrap();
        assert_eq!(T::restore(&stored), Some(value));
    }

    #[test]
    fn every_kind_of_field_comes_back_unchanged() {
        let denied = Error::io(Action::Read, "a/九".as_ref(), &ErrorKind::NotFound.into());
        assert_restored(Unjudged::from(denied));
        assert_restored(Unjudged::from(Quoted::new("a\n\"b\"")));
        assert_restored(Suggestion::for_typo("x", &["aaa", "bbb"]));
        assert_restored(vec![0.1, 1e300, f64::INFINITY]);
        assert_restored(Lines(vec![Some(Size(u64::MAX)), None]));
        assert_restored(Duration::new(3, 1));
        assert_restored(Verdict::TimeLimit);
    }

    #[test]
    fn a_fact_of_another_shape_is_refused() {
        let names = || ("names", Vec::<String>::new().store());
        assert!(Listing::restore(&Stored::variant("All", vec![names()])).is_some());
        assert!(Listing::restore(&Stored::variant("Cut", vec![names()])).is_none());
        assert!(Listing::restore(&Stored::variant("Gone", vec![names()])).is_none());
    }
}
