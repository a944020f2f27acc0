//! How a fact shows its data to the catalogue of messages.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Something that the judge may have to tell. It holds data, and only `report` puts it into words.
pub trait Fact {
    fn describe(&self) -> Description<'_>;
}

/// The name of a fact's message in the catalogue, such as `FileFault-TooLarge`, and its fields.
pub struct Description<'a> {
    pub id: &'static str,
    pub fields: Vec<(&'static str, Value<'a>)>,
}

/// A field, by the way that it is written.
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Path(&'a Path),
    Decimal(f64),
    Time(Duration),
    Size(Size),
    List(Vec<Value<'a>>),
    Lines(Vec<Value<'a>>),
    Fact(Description<'a>),
    Clipped {
        fact: Description<'a>,
        columns: usize,
    },
}

/// A number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size(pub u64);

/// Items that are each written on a new line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lines<T>(pub Vec<T>);

/// A fact whose words are cut off after so many columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Clipped<T> {
    pub fact: Box<T>,
    pub columns: usize,
}

/// What a fact's field may be.
pub trait Field {
    fn value(&self) -> Value<'_>;
}

macro_rules! written_as_they_print {
    ($($kind:ty),*) => {$(
        impl Field for $kind {
            fn value(&self) -> Value<'_> {
                Value::Text(self.to_string().into())
            }
        }
    )*};
}

written_as_they_print!(bool, char, i32, i64, u16, u32, u64, usize);
written_as_they_print!(crate::Verdict);

impl Field for String {
    fn value(&self) -> Value<'_> {
        Value::Text(self.into())
    }
}

impl Field for PathBuf {
    fn value(&self) -> Value<'_> {
        Value::Path(self)
    }
}

impl Field for f64 {
    fn value(&self) -> Value<'_> {
        Value::Decimal(*self)
    }
}

impl Field for Duration {
    fn value(&self) -> Value<'_> {
        Value::Time(*self)
    }
}

impl Field for Size {
    fn value(&self) -> Value<'_> {
        Value::Size(*self)
    }
}

impl<T: Field> Field for Vec<T> {
    fn value(&self) -> Value<'_> {
        Value::List(self.iter().map(Field::value).collect())
    }
}

impl<T: Field> Field for Lines<T> {
    fn value(&self) -> Value<'_> {
        Value::Lines(self.0.iter().map(Field::value).collect())
    }
}

impl<T: Fact> Field for Clipped<T> {
    fn value(&self) -> Value<'_> {
        let (fact, columns) = (self.fact.describe(), self.columns);
        Value::Clipped { fact, columns }
    }
}

impl<T: Field> Field for Box<T> {
    fn value(&self) -> Value<'_> {
        T::value(self)
    }
}

/// An absent field is written as nothing, and `GIVEN` lets a message choose its words by that.
impl<T: Field> Field for Option<T> {
    fn value(&self) -> Value<'_> {
        match self {
            Some(field) => field.value(),
            None => Value::Text("".into()),
        }
    }
}

/// Declares enums that are [`Fact`]s.
///
/// The message of `Name::Variant { limit }` is `Name-Variant` in the catalogue, and may use `$limit`.
/// A variant such as `Package(PackageFault)` wraps another fact, and gets a `From`.
#[macro_export]
macro_rules! facts {
    // Expands to the name alone. The type only makes the caller's repetition happen.
    (@name $wrapped:ty, $name:ident) => { $name };
    ($(
        $(#[$about:meta])*
        $visibility:vis enum $name:ident {$(
            $(#[$about_variant:meta])*
            $variant:ident
            $({ $($(#[$about_field:meta])* $field:ident: $kind:ty),* $(,)? })?
            $(($wrapped:ty))?
        ),* $(,)?}
    )*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        $(#[$about])*
        $visibility enum $name {$(
            $(#[$about_variant])*
            $variant $({ $($(#[$about_field])* $field: $kind),* })? $(($wrapped))?
        ),*}

        impl $crate::Fact for $name {
            #[allow(unreachable_code)]
            fn describe(&self) -> $crate::Description<'_> {
                match self {$(
                    Self::$variant
                    $({ $($field),* })?
                    $(($crate::facts!(@name $wrapped, inner)))? => {
                        $(return <$wrapped as $crate::Fact>::describe(inner);)?
                        $crate::Description {
                            id: concat!(stringify!($name), "-", stringify!($variant)),
                            fields: vec![$($(
                                (stringify!($field), $crate::Field::value($field))
                            ),*)?],
                        }
                    }
                )*}
            }
        }

        impl $crate::Storable for $name {
            fn store(&self) -> $crate::Stored {
                match self {$(
                    Self::$variant
                    $({ $($field),* })?
                    $(($crate::facts!(@name $wrapped, inner)))? => {
                        let fields = vec![
                            $($((stringify!($field), $field.store())),*)?
                            $(("", <$wrapped>::store(inner)))?
                        ];
                        $crate::Stored::variant(stringify!($variant), fields)
                    }
                )*}
            }

            fn restore(stored: &$crate::Stored) -> Option<Self> {
                match stored.variant_name()? {
                    $(stringify!($variant) => Some(
                        Self::$variant
                        $({ $($field: stored.field(stringify!($field))?),* })?
                        $((stored.field::<$wrapped>("")?))?
                    ),)*
                    _ => None,
                }
            }
        }

        impl $crate::serde::Serialize for $name {
            fn serialize<S: $crate::serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                $crate::serde::Serialize::serialize(&$crate::Storable::store(self), to)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                let stored = $crate::serde::Deserialize::deserialize(from)?;
                let restored = $crate::Storable::restore(&stored);
                restored.ok_or_else(|| $crate::serde::de::Error::custom(stringify!($name)))
            }
        }

        impl $crate::Field for $name {
            fn value(&self) -> $crate::Value<'_> {
                $crate::Value::Fact($crate::Fact::describe(self))
            }
        }

        $(
            $(impl From<$wrapped> for $name {
                fn from(inner: $wrapped) -> Self {
                    Self::$variant(inner)
                }
            })?
        )*
    )*};
}

/// Adds `From<Inner> for Outer`, where `Outer` wraps `Middle` and that wraps each `Inner`.
#[macro_export]
macro_rules! wrapped_through {
    ($($inner:ty),+ => $middle:ty => $outer:ty) => {$(
        impl From<$inner> for $outer {
            fn from(inner: $inner) -> Self {
                <$middle>::from(inner).into()
            }
        }
    )+};
}

impl<T: Fact> Fact for Box<T> {
    fn describe(&self) -> Description<'_> {
        T::describe(self)
    }
}
