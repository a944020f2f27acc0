//! A message of the catalogue with its arguments, in no language yet.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Something that the judge may have to tell. It holds data, and only `report` puts it into words.
pub trait Fact {
    fn describe(&self) -> Message;
}

/// The name of a message in the catalogue, such as `FileError-TooLarge`, and its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: Cow<'static, str>,
    pub arguments: Vec<(Cow<'static, str>, Value)>,
}

/// `message!("FileError-TooLarge", path, limit = Size(bytes))` borrows its arguments, as `format!` does.
///
/// A test of the catalogue holds the name and the arguments of every call against both languages.
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::new($id, vec![$(
            (stringify!($name), $crate::Field::value(&$crate::message!(@value $name $($value)?)))
        ),*])
    };
}

impl Message {
    pub fn new(id: &'static str, mut arguments: Vec<(&'static str, Value)>) -> Self {
        // The order in which they were written must not make two messages differ.
        arguments.sort_by_key(|(name, _)| *name);
        let named = |(name, value): (&'static str, Value)| (name.into(), value);
        Self {
            id: id.into(),
            arguments: arguments.into_iter().map(named).collect(),
        }
    }
}

impl Fact for Message {
    fn describe(&self) -> Message {
        self.clone()
    }
}

impl<T: Fact> Fact for Box<T> {
    fn describe(&self) -> Message {
        T::describe(self)
    }
}

/// An argument, by the way that it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Text(String),
    Path(PathBuf),
    Time(Duration),
    Size(Size),
    List(Vec<Value>),
    Lines(Vec<Value>),
    Message(Message),
    /// Its words are cut off after so many columns.
    Clipped {
        message: Message,
        columns: usize,
    },
}

/// A number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size(pub u64);

/// Items that are each written on a new line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lines<T>(pub Vec<T>);

/// What a message's argument, or a fact's field, may be.
pub trait Field {
    fn value(&self) -> Value;
}

macro_rules! fields {
    ($($($kind:ty),+ => $convert:expr;)*) => {$($(
        impl Field for $kind {
            fn value(&self) -> Value {
                let convert: fn(&Self) -> Value = $convert;
                convert(self)
            }
        }
    )+)*};
}

fields! {
    bool, char, i32, i64, u16, u32, u64, usize => |it| Value::Text(it.to_string());
    str, String, Cow<'_, str>, crate::Verdict => |it| Value::Text(it.to_string());
    f64 => |number| Value::Text(crate::text::number(*number));
    Path, PathBuf => |path| Value::Path(path.into());
    Duration => |time| Value::Time(*time);
    Size => |size| Value::Size(*size);
    Message => |message| Value::Message(message.clone());
    Value => Value::clone;
    std::io::Error => |cause| super::OsError::from(cause).value();
}

impl<T: Field> Field for [T] {
    fn value(&self) -> Value {
        Value::List(self.iter().map(Field::value).collect())
    }
}

impl<T: Field> Field for Vec<T> {
    fn value(&self) -> Value {
        self[..].value()
    }
}

impl<T: Field> Field for Lines<T> {
    fn value(&self) -> Value {
        Value::Lines(self.0.iter().map(Field::value).collect())
    }
}

impl<T: Field + ?Sized> Field for &T {
    fn value(&self) -> Value {
        T::value(self)
    }
}

impl<T: Field> Field for Box<T> {
    fn value(&self) -> Value {
        T::value(self)
    }
}

/// An absent argument is written as nothing, and `GIVEN` lets a message choose its words by that.
impl<T: Field> Field for Option<T> {
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Text(String::new()), T::value)
    }
}
