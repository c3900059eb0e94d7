//! What a widget says: plain text, or a message that is looked up in the player's language.

use footlight_describe::{Describe, Either};
use std::borrow::Cow;
use std::fmt;

/// What a widget says. A string converts to words that are shown as they are, and [`tr`] makes words
/// that follow the language.
#[derive(Clone, Default, PartialEq, Describe)]
#[describe(value, written = Either<Message>)]
pub struct Words {
    /// The text, or the message's key.
    pub(crate) text: Cow<'static, str>,
    pub(crate) is_key: bool,
    pub(crate) arguments: Vec<(&'static str, Argument)>,
    fallback: Option<Box<Words>>,
}

/// The message `key` of the game's [`Strings`](crate::Strings). `"key.name"` is an attribute of it.
///
/// ```
/// # use footlight_ui::*;
/// let label = Label::new(tr("embers").arg("count", 3));
/// ```
pub fn tr(key: impl Into<Cow<'static, str>>) -> Words {
    Words { text: key.into(), is_key: true, ..Words::default() }
}

impl Words {
    /// These words, with `value` for the message's `$name`.
    #[must_use]
    pub fn arg(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }

    /// These words, or `fallback` if no language has their message. There is then no warning.
    #[must_use]
    pub fn or(self, fallback: impl Into<Words>) -> Self {
        Self { fallback: Some(Box::new(fallback.into())), ..self }
    }

    pub(crate) fn fallback(&self) -> Option<&Words> {
        self.fallback.as_deref()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Words {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

/// The form of words that are more than plain text.
#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Message {
    tr: Option<String>,
    text: String,
    arguments: Vec<(&'static str, Argument)>,
    or: Option<Box<Words>>,
}

impl From<&Words> for Either<Message> {
    fn from(words: &Words) -> Self {
        match words.clone() {
            Words { text, is_key: false, arguments, fallback: None } if arguments.is_empty() => {
                Self::Text(text.into())
            }
            Words { text, is_key, arguments, fallback: or } => {
                let (tr, text) =
                    if is_key { (Some(text.into()), String::new()) } else { (None, text.into()) };
                Self::Fields(Message { tr, text, arguments, or })
            }
        }
    }
}

#[doc(hidden)]
impl From<Either<Message>> for Words {
    fn from(written: Either<Message>) -> Self {
        match written {
            Either::Text(text) => text.into(),
            Either::Fields(Message { tr, text, arguments, or }) => Self {
                is_key: tr.is_some(),
                text: tr.unwrap_or(text).into(),
                arguments,
                fallback: or,
            },
        }
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_key {
            return self.text.fmt(f);
        }
        write!(f, "tr({:?}", self.text)?;
        self.arguments.iter().try_for_each(|(name, value)| write!(f, ", {name}={value:?}"))?;
        f.write_str(")")
    }
}

/// A value for a message: a number, which can choose a plural, or a string or other [`Words`].
#[derive(Clone, PartialEq, Describe)]
pub struct Argument(pub(crate) Value);

#[derive(Clone, PartialEq, Describe)]
pub(crate) enum Value {
    Number(f64),
    Words(Words),
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl From<$type> for Argument {
            fn from(number: $type) -> Self {
                // By way of its digits, so that 0.1_f32 is not 0.10000000149.
                let text = number.to_string();
                match text.parse::<f64>() {
                    Ok(number) if number.abs() < 1e15 => Self(Value::Number(number)),
                    _ => text.into(),
                }
            }
        }
    )*};
}

numbers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64);

impl<T: Into<Words>> From<T> for Argument {
    fn from(words: T) -> Self {
        Self(Value::Words(words.into()))
    }
}

impl fmt::Debug for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::Number(number) => fmt::Display::fmt(number, f),
            Value::Words(words) => words.fmt(f),
        }
    }
}
