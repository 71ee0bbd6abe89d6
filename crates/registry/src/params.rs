//! A puzzle's parameters: declared once, then read, shown and described one field at a time.

use std::any::Any;
use std::fmt::Display;

use outwit_core::Stop;
use ron::extensions::Extensions;
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Serialize, forward_to_deserialize_any};

use crate::registry::intern;

/// Declares a puzzle's parameters: a struct whose every field has a doc comment and a default.
///
/// A field may have any type that serde reads and writes; users give its value in RON. After `=>`
/// comes the range of a number, or of each number in a list or an option, and after `; length` how
/// long a list may be. Other values are refused before the rules are made. `describe` and the
/// browser's form show the comments and the ranges.
///
/// The struct can itself be the rules: implement the trait for it, and give its `as_rules` to the
/// [`Spec`](crate::Spec).
///
/// ```
/// outwit_registry::params! {
///     /// What a user may change.
///     pub struct Nim {
///         /// How many counters each heap starts with.
///         pub heaps: Vec<u32> = vec![1, 3, 5, 7] => 0..=1000; length 1..=100,
///         /// The most that one move may take.
///         pub most: u32 = 3 => 1..=9,
///     }
/// }
/// assert_eq!(Nim::default().heaps, [1, 3, 5, 7]);
///
/// # use outwit_registry::Params;
/// let error = Nim { most: 10, ..Nim::default() }.check().unwrap_err();
/// assert_eq!(error.to_string(), "`most` must be from 1 to 9, not 10");
/// # assert_eq!(Nim::default().fields()[1].about, "The most that one move may take. From 1 to 9.");
/// ```
///
/// A field with no comment does not compile:
///
/// ```compile_fail
/// outwit_registry::params! {
///     struct Nim { most: u32 = 3 }
/// }
/// ```
#[macro_export]
macro_rules! params {
    (@about $field:ident) => {
        compile_error!(concat!(
            "the parameter `", stringify!($field), "` needs a doc comment, for `describe` to show: ",
            "write `/// What it means.` above it"
        ))
    };
    (@about $field:ident $($doc:literal)+) => { concat!($($doc),+) };
    (@allowed $type:ty, $range:expr $(, $length:expr)?) => {
        $crate::kit::Allowed::<$type>::new($range)$(.length($length))?
    };
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $(
                $(#[doc = $doc:literal])*
                $field_visibility:vis $field:ident: $type:ty = $default:expr
                $(=> $range:expr $(; length $length:expr)?)?
            ),*
            $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        $visibility struct $name {
            $($(#[doc = $doc])* $field_visibility $field: $type),*
        }

        impl $name {
            /// Makes the rules, where they are these very parameters.
            #[allow(dead_code)]
            $visibility fn as_rules(&self) -> ::std::result::Result<Self, $crate::Stop> {
                ::std::result::Result::Ok(::std::clone::Clone::clone(self))
            }
        }

        impl ::std::default::Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::Params for $name {
            fn fields(&mut self) -> ::std::vec::Vec<$crate::host::Field<'_>> {
                ::std::vec![$(
                    $crate::host::Field::new(
                        stringify!($field),
                        $crate::params!(@about $field $($doc)*),
                        &mut self.$field,
                    )
                    $(.allowing(&$crate::params!(@allowed $type, $range $(, $length)?)))?
                ),*]
            }

            fn check(&self) -> ::std::result::Result<(), $crate::Stop> {
                $($(
                    $crate::params!(@allowed $type, $range $(, $length)?)
                        .check(stringify!($field), &self.$field)?;
                )?)*
                ::std::result::Result::Ok(())
            }
        }
    };
}

/// A struct made by [`params!`], or `()` for a puzzle with no parameters.
pub trait Params: Any + Send + Sync {
    #[doc(hidden)]
    fn fields(&mut self) -> Vec<Field<'_>>;

    /// Refuses a value that is outside its declared range.
    fn check(&self) -> Result<(), Stop> {
        Ok(())
    }
}

impl Params for () {
    fn fields(&mut self) -> Vec<Field<'_>> {
        Vec::new()
    }
}

/// One parameter, borrowed from its struct.
pub struct Field<'a> {
    /// The name that users type.
    pub name: &'static str,
    /// Its doc comment, and its range.
    pub about: &'static str,
    slot: &'a mut dyn Slot,
}

impl<'a> Field<'a> {
    /// Borrows a field.
    pub fn new<T: Serialize + DeserializeOwned>(
        name: &'static str,
        about: &'static str,
        value: &'a mut T,
    ) -> Self {
        Self { name, about: about.trim(), slot: value }
    }

    /// Adds what values it takes to what is said of it.
    #[must_use]
    pub fn allowing(self, allowed: &dyn Display) -> Self {
        let stop = if self.about.ends_with(['.', '?', '!']) { "" } else { "." };
        Self { about: intern(&format!("{}{stop} {allowed}.", self.about)), ..self }
    }

    /// Reads RON into the field.
    pub fn set(&mut self, options: &ron::Options, ron: &str) -> ron::error::SpannedResult<()> {
        self.slot.set(options, ron)
    }

    /// The value as RON on one line.
    pub fn ron(&self) -> String {
        self.slot.ron()
    }

    /// The value as JSON.
    pub fn json(&self) -> serde_json::Value {
        self.slot.json()
    }

    /// What sort of value the field takes.
    pub fn kind(&self) -> FieldKind {
        self.slot.kind()
    }
}

trait Slot {
    fn set(&mut self, options: &ron::Options, ron: &str) -> ron::error::SpannedResult<()>;
    fn ron(&self) -> String;
    fn json(&self) -> serde_json::Value;
    fn kind(&self) -> FieldKind;
}

impl<T: Serialize + DeserializeOwned> Slot for T {
    fn set(&mut self, options: &ron::Options, ron: &str) -> ron::error::SpannedResult<()> {
        options.from_str(ron).map(|value| *self = value)
    }

    fn ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(0).compact_arrays(true);
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.to_string_pretty(self, style).unwrap_or_else(|error| error.to_string())
    }

    fn json(&self) -> serde_json::Value {
        serde_json::to_value(self).unwrap_or_else(|_| self.ron().into())
    }

    fn kind(&self) -> FieldKind {
        let mut kind = FieldKind::Other;
        let _ = T::deserialize(Probe(&mut kind));
        kind
    }
}

/// What sort of value a parameter takes, for reading it and for drawing a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// `true` or `false`.
    Flag,
    /// An integer.
    Number,
    /// A string.
    Text,
    /// An enum with these variants.
    Choice(&'static [&'static str]),
    /// A list, a tuple or anything else.
    Other,
}

/// A deserializer that only notes what a type asks it for.
struct Probe<'a>(&'a mut FieldKind);

macro_rules! note {
    ($kind:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            *self.0 = FieldKind::$kind;
            self.deserialize_any(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only probing"))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = FieldKind::Choice(variants);
        self.deserialize_any(visitor)
    }

    note!(Flag: deserialize_bool);
    note!(Text: deserialize_str deserialize_string);
    note!(Number: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    note!(Number: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    note!(Number: deserialize_u128 deserialize_i128);
    forward_to_deserialize_any! {
        f32 f64 char bytes byte_buf unit unit_struct newtype_struct seq tuple tuple_struct map
        struct identifier ignored_any
    }
}
