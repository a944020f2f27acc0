//! How an enum becomes a fact.

/// Declares enums that are [`Fact`]s. What no code matches on needs only a [`message!`](crate::message).
///
/// The message of `Name::Variant { limit }` is `Name-Variant` in the catalogue, and may use `$limit`.
/// A variant such as `Tool(ToolError)` wraps another fact, and gets a `From`.
#[macro_export]
macro_rules! facts {
    // Several variants may hold a message, so only the one that takes any gets a `From`.
    (@from $name:ident Other Message) => { $crate::facts!(@convert $name Other Message); };
    (@from $name:ident $variant:ident Message) => {};
    (@from $name:ident $variant:ident $wrapped:ident) => { $crate::facts!(@convert $name $variant $wrapped); };
    (@convert $name:ident $variant:ident $wrapped:ident) => {
        impl From<$wrapped> for $name {
            fn from(inner: $wrapped) -> Self {
                Self::$variant(inner)
            }
        }
    };
    // Expands to the name alone. The type only makes the caller's repetition happen.
    (@name $wrapped:ty, $name:ident) => { $name };
    ($(
        $(#[$about:meta])*
        $visibility:vis enum $name:ident {$(
            $(#[$about_variant:meta])*
            $variant:ident
            $({ $($(#[$about_field:meta])* $field:ident: $kind:ty),* $(,)? })?
            $(($wrapped:ident))?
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
            fn describe(&self) -> $crate::Message {
                match self {$(
                    Self::$variant
                    $({ $($field),* })?
                    $(($crate::facts!(@name $wrapped, inner)))? => {
                        $(return <$wrapped as $crate::Fact>::describe(inner);)?
                        $crate::Message::new(
                            concat!(stringify!($name), "-", stringify!($variant)),
                            vec![$($((stringify!($field), $crate::Field::value($field))),*)?],
                        )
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
            fn value(&self) -> $crate::Value {
                $crate::Value::Message($crate::Fact::describe(self))
            }
        }

        impl From<$name> for $crate::Message {
            fn from(fact: $name) -> Self {
                $crate::Fact::describe(&fact)
            }
        }

        $($($crate::facts!(@from $name $variant $wrapped);)?)*
    )*};
}
