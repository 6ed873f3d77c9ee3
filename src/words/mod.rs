//! Every word that a user reads, in English and Chinese. The catalogues are the Fluent files in `assets/words/`.
//!
//! Code that does the work makes a [`Text`], which is a message's id and its arguments. Only what shows it chooses words.

mod catalogue;
mod language;

use std::fmt;

pub use self::language::Language;

#[allow(non_camel_case_types, reason = "each struct is named as its message is")]
pub(crate) mod messages {
    use super::{Argument, Text};

    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message that has no language yet: `text!(saved, name = file_name)`, or `text!(saved, name)` for a variable `name`.
macro_rules! text {
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::messages::$id { $($name: $crate::words::text!(@argument $name $(= $value)?)),* }.text()
    };
    (@argument $name:ident) => { $crate::words::ToArgument::to_argument(&$name) };
    (@argument $name:ident = $value:expr) => { $crate::words::ToArgument::to_argument(&$value) };
}

/// A message in the present language, for what is being shown now. With no arguments it is a `&'static str`.
macro_rules! tr {
    ($id:ident) => { $crate::words::text!($id).plain() };
    ($id:ident, $($arguments:tt)+) => { $crate::words::text!($id, $($arguments)+).to_string() };
}

pub(crate) use {text, tr};

/// `Display` gives it in the present [`Language`].
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text {
    /// Its place in [`messages::ALL`].
    message: usize,
    /// In the order of the message's variables there.
    arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Argument {
    /// A name, a path, code, or what another program said: the same in every language.
    Verbatim(String),
    /// A message can choose its wording by one.
    Number(i64),
    Text(Text),
    /// Joined with the language's comma.
    List(Vec<Argument>),
}

impl Text {
    fn new(message: usize, arguments: Vec<Argument>) -> Self {
        Self { message, arguments }
    }

    /// Every title, description, category, label and tooltip of the effect library.
    pub(crate) fn of_library() -> impl Iterator<Item = Self> {
        messages::LIBRARY.map(|message| Self::new(message, Vec::new()))
    }

    /// For a message with no arguments.
    pub(crate) fn plain(self) -> &'static str {
        Language::present().catalogue().plain(&self)
    }

    pub fn in_language(&self, language: Language) -> String {
        language.catalogue().format(self)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_language(Language::present()))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_language(Language::English).fmt(f)
    }
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

macro_rules! arguments {
    ($($ty:ty),+ => |$value:ident| $argument:expr) => {
        $(impl ToArgument for $ty {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        })+
    };
}

arguments!(str, String, compact_str::CompactString, std::borrow::Cow<'_, str>, char, f32, f64 => |value| Argument::Verbatim(value.to_string()));
arguments!(u8, u16, u32, u64, usize, i32, i64 => |number| Argument::Number(i64::try_from(*number as i128).unwrap_or(i64::MAX)));
arguments!(Text => |text| Argument::Text(text.clone()));

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl<T: ToArgument> ToArgument for Vec<T> {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}
