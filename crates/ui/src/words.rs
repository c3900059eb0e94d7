//! What a widget says: plain text, or a message that is looked up in the player's language.

use std::borrow::Cow;
use std::fmt;

/// What a widget says. A string converts to words that are shown as they are, and [`tr`] makes words
/// that follow the language.
#[derive(Clone, Default, PartialEq)]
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
#[derive(Clone, PartialEq)]
pub struct Argument(pub(crate) Value);

#[derive(Clone, PartialEq)]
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
