//! The text field, and the editing of its text.

use crate::Words;
use footlight_describe::Describe;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// A character can have any number of accents, so the limit also bounds the bytes.
const BYTES_A_CHARACTER: usize = 64;
/// What a secret field shows for each character.
const DOT: &str = "•";

/// One line of text that the player can edit. Enter clicks it.
#[derive(Clone, PartialEq, Describe)]
#[describe(component, serde)]
#[must_use]
pub struct TextField {
    /// What it holds, without what an input method is still composing.
    pub text: String,
    /// What it shows while it is empty.
    pub placeholder: Words,
    /// The most characters that the player can enter, as readers count them. At first it is 256.
    pub limit: usize,
    /// The end of the selection that moves, and the one that stays. The game may change the text under
    /// them, so they are read through `bound`.
    caret: usize,
    anchor: usize,
    /// An input method's composition, and the byte of it that its caret is before.
    pub(crate) composing: Option<(String, usize)>,
    secret: bool,
}

/// Its form in saves, prefabs and hashes. A secret one is empty in all of them.
#[derive(Describe)]
#[describe(short = Self::from(&TextField::new("")))]
struct Written {
    text: String,
    placeholder: Words,
    /// `usize::MAX` is another number in a browser, so that is `None`. The caret is then at the end.
    limit: Option<usize>,
    caret: Option<usize>,
    anchor: Option<usize>,
    composing: Option<(String, usize)>,
    secret: bool,
}

impl From<&TextField> for Written {
    fn from(field: &TextField) -> Self {
        let TextField { text, placeholder, limit, caret, anchor, composing, secret } =
            field.clone();
        let number = |number: usize| (number != usize::MAX).then_some(number);
        let [caret, anchor] = [caret, anchor].map(|byte| number(byte).filter(|_| !secret));
        let (text, composing) = if secret { Default::default() } else { (text, composing) };
        Self { text, placeholder, limit: number(limit), caret, anchor, composing, secret }
    }
}

impl serde::Serialize for TextField {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Written::from(self).serialize(to)
    }
}

impl<'de> serde::Deserialize<'de> for TextField {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Written { text, placeholder, limit, caret, anchor, composing, secret } =
            Written::deserialize(from)?;
        let [limit, caret, anchor] =
            [limit, caret, anchor].map(|number| number.unwrap_or(usize::MAX));
        Ok(Self { text, placeholder, limit, caret, anchor, composing, secret })
    }
}

impl fmt::Debug for TextField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, placeholder, limit, caret, anchor, composing, secret } = self;
        let mut fields = f.debug_struct("TextField");
        fields.field("text", if *secret { &"(secret)" } else { text });
        fields.field("placeholder", placeholder).field("limit", limit);
        if !secret {
            // `usize::MAX` is another number in a browser.
            let [caret, anchor] = &[caret, anchor].map(|&byte| self.bound(byte));
            fields.field("caret", caret).field("anchor", anchor).field("composing", composing);
        }
        fields.finish()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Character,
    Word,
    Line,
}

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub step: Step,
    pub forward: bool,
}

impl TextField {
    /// A field that holds `text`, with the caret at its end.
    pub fn new(text: impl Into<String>) -> Self {
        let (text, placeholder) = (text.into(), Words::default());
        Self {
            text,
            placeholder,
            limit: 256,
            caret: usize::MAX,
            anchor: usize::MAX,
            composing: None,
            secret: false,
        }
    }

    /// This for a password or the like. It shows a dot for each character, cannot be copied from, and keeps
    /// its text out of journals and dumps.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// Whether it is [`secret`](Self::secret).
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// Whether an input method is composing in it. Meanwhile every key is that method's.
    pub fn is_composing(&self) -> bool {
        self.composing.is_some()
    }

    /// This with a [`placeholder`](#structfield.placeholder).
    pub fn placeholder(self, words: impl Into<Words>) -> Self {
        Self { placeholder: words.into(), ..self }
    }

    /// This with another [`limit`](#structfield.limit).
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The bytes that are selected. An empty range is where the caret is.
    pub fn selection(&self) -> Range<usize> {
        let (caret, anchor) = (self.bound(self.caret), self.bound(self.anchor));
        caret.min(anchor)..caret.max(anchor)
    }

    /// Selects `bytes`, and puts the caret at their end. Any range is allowed.
    pub fn select(&mut self, bytes: Range<usize>) {
        (self.anchor, self.caret) = (bytes.start, bytes.end);
    }

    /// Every place where the caret can be.
    pub(crate) fn stops(&self) -> impl Iterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(at, _)| at).chain([self.text.len()])
    }

    fn bound(&self, byte: usize) -> usize {
        self.stops().find(|&stop| stop >= byte).unwrap_or(self.text.len())
    }

    pub(crate) fn put_caret(&mut self, byte: usize, selecting: bool) {
        self.caret = byte;
        if !selecting {
            self.anchor = byte;
        }
    }

    pub(crate) fn select_word(&mut self, byte: usize) {
        if self.secret {
            return self.select(0..usize::MAX);
        }
        let words = self.text.split_word_bound_indices();
        let word = words.take_while(|(at, _)| *at <= byte).last();
        self.select(word.map_or(0..0, |(at, word)| at..at + word.len()));
    }

    fn destination(&self, Motion { step, forward }: Motion) -> usize {
        let (caret, end) = (self.bound(self.caret), self.text.len());
        let mut words = self.text.split_word_bound_indices().filter(|(_, w)| !w.trim().is_empty());
        let stop = match (step, forward) {
            (Step::Character, true) => self.stops().find(|&stop| stop > caret),
            (Step::Character, false) => self.stops().take_while(|&stop| stop < caret).last(),
            (Step::Word, _) if self.secret => None,
            (Step::Word, true) => words.map(|(at, word)| at + word.len()).find(|&at| at > caret),
            (Step::Word, false) => words.rfind(|(at, _)| *at < caret).map(|(at, _)| at),
            (Step::Line, _) => None,
        };
        stop.unwrap_or(if forward { end } else { 0 })
    }

    pub(crate) fn travel(&mut self, motion: Motion, selecting: bool) {
        let selection = self.selection();
        let byte = match (!selecting && !selection.is_empty(), motion.step, motion.forward) {
            (true, Step::Character, true) => selection.end,
            (true, Step::Character, false) => selection.start,
            _ => self.destination(motion),
        };
        self.put_caret(byte, selecting);
    }

    /// Deletes the selection, or if there is none, as far as `motion` goes.
    pub(crate) fn delete(&mut self, motion: Motion) {
        if self.selection().is_empty() {
            self.travel(motion, true);
        }
        self.insert("");
    }

    /// Puts as much of `typed` as the limit allows in place of the selection, on one line.
    pub(crate) fn insert(&mut self, typed: &str) {
        let selection = self.selection();
        let (before, after) = (&self.text[..selection.start], &self.text[selection.end..]);
        let most = self.limit.saturating_mul(BYTES_A_CHARACTER);
        let room = most.saturating_sub(before.len() + after.len());
        let typed = typed[..typed.floor_char_boundary(room)].trim_matches(['\r', '\n']);
        let typed =
            typed.replace("\r\n", " ").replace(['\n', '\r', '\t', '\u{2028}', '\u{2029}'], " ");
        let typed = typed.replace(char::is_control, "");
        // An accent joins the character before it, so only the whole can be counted.
        let fits = |end: &usize| {
            [before, &typed[..*end], after].concat().graphemes(true).count() <= self.limit
        };
        let ends: Vec<_> = typed.grapheme_indices(true).map(|(at, one)| at + one.len()).collect();
        let end = ends[..ends.partition_point(fits)].last().copied().unwrap_or(0);
        self.text.replace_range(selection.clone(), &typed[..end]);
        self.put_caret(selection.start + end, false);
    }

    /// `text` as this shows it.
    pub(crate) fn masked<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        if self.secret { DOT.repeat(text.graphemes(true).count()).into() } else { text }
    }

    /// Where a `byte` of what it [displays](Self::display) is, once that is masked.
    pub(crate) fn masked_byte(&self, byte: usize) -> usize {
        let before =
            |text: &str| text.grapheme_indices(true).take_while(|(at, _)| *at < byte).count();
        if self.secret { DOT.len() * before(&self.display().0) } else { byte }
    }

    /// What it shows before that is masked, the caret's place in that, and the part that is selected or being composed.
    pub(crate) fn display(&self) -> (Cow<'_, str>, usize, Range<usize>) {
        let Range { start, end } = self.selection();
        match &self.composing {
            Some((part, caret)) => {
                let text = [&self.text[..start], part, &self.text[end..]].concat();
                (text.into(), start + caret.min(&part.len()), start..start + part.len())
            }
            None => (Cow::from(&self.text), self.bound(self.caret), start..end),
        }
    }
}
