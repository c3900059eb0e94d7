//! The widgets that the player presses and adjusts.

use crate::Words;
use footlight_describe::Describe;
use std::fmt;
use std::ops::RangeInclusive;

/// Something to press. With no words it shows its children, in a row.
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self { words: Words::default() })]
#[non_exhaustive]
pub struct Button {
    /// What it says.
    pub words: Words,
}

impl Button {
    /// A button that says `words`.
    pub fn new(words: impl Into<Words>) -> Self {
        Self { words: words.into() }
    }
}

impl fmt::Debug for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Button({:?})", self.words)
    }
}

/// A caption and a switch.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component, short = Self { words: Words::default(), on: false })]
#[non_exhaustive]
pub struct Toggle {
    /// Its caption, which may be empty.
    pub words: Words,
    /// Whether it is on.
    pub on: bool,
}

impl Toggle {
    /// A switch with the caption `words`.
    pub fn new(words: impl Into<Words>, on: bool) -> Self {
        Self { words: words.into(), on }
    }
}

/// A caption, and a number in a range. One from 0 to 1 is shown as a percentage.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component, short = Self { words: Words::default(), value: 0.0, range: 0.0..=1.0, step: None })]
#[non_exhaustive]
#[must_use]
pub struct Slider {
    /// Its caption, which may be empty.
    pub words: Words,
    /// The number.
    pub value: f32,
    /// Its values at the left and right.
    pub range: RangeInclusive<f32>,
    /// What it moves by, or `None` for a twentieth of its range.
    pub step: Option<f32>,
}

impl Slider {
    /// A slider from 0 to 1, with the caption `words`.
    pub fn new(words: impl Into<Words>, value: f32) -> Self {
        Self { words: words.into(), value, range: 0.0..=1.0, step: None }
    }

    /// This with another [`range`](#structfield.range).
    pub fn range(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    /// This with a [`step`](#structfield.step).
    pub fn step(self, step: f32) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Its start, its length, and one step toward its end. Singles would lose whole steps in a long
    /// range.
    fn measures(&self) -> (f64, f64, f64) {
        let start = f64::from(*self.range.start());
        let length = f64::from(*self.range.end()) - start;
        let step = self.step.filter(|step| step.is_normal());
        (start, length, step.map_or(length / 20.0, |step| f64::from(step).copysign(length)))
    }

    /// How far along it is, from 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        let (start, length, _) = self.measures();
        let share = (f64::from(self.value) - start) / length;
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
    }

    /// The value at the step that is nearest to `share` of the way along.
    pub(crate) fn value_at(&self, share: f32) -> f32 {
        let (_, length, step) = self.measures();
        let steps = (f64::from(share) * length / step).round();
        if share >= 1.0 { *self.range.end() } else { self.value_after(steps) }
    }

    /// The value at the next step, or at the one before.
    pub(crate) fn stepped(&self, forward: bool) -> f32 {
        let (start, length, step) = self.measures();
        let steps = ((f64::from(self.value) - start) / step).max(0.0).min(length / step);
        // A value that is nearly on a step counts as on it.
        let (next, before) = ((steps + 0.1).floor() + 1.0, (steps - 0.1).ceil() - 1.0);
        self.value_after(if forward { next } else { before })
    }

    /// The value at the last step before its end.
    pub(crate) fn last_step(&self) -> f32 {
        let (_, length, step) = self.measures();
        self.value_after((length / step - 0.1).ceil() - 1.0)
    }

    fn value_after(&self, steps: f64) -> f32 {
        let (start, length, step) = self.measures();
        if steps.is_nan() || steps <= 0.0 {
            return *self.range.start();
        } else if steps >= length / step - 1e-3 {
            return *self.range.end();
        }
        // Rounded to the digits of a step, so that seven steps of 0.05 are saved as 0.35.
        let value = start + steps * step;
        let scale = (0..12).map(|power| 10_u64.pow(power) as f64).find(|s| step.abs() * s >= 1e3);
        scale.map_or(value, |scale| (value * scale).round() / scale) as f32
    }

    pub(crate) fn readout(&self, value: f32) -> String {
        match self.range == (0.0..=1.0) {
            true => format!("{}%", (value * 100.0).round()),
            false => format!("{}", (value * 100.0).round() / 100.0 + 0.0),
        }
    }
}

/// A caption, and one of a few options, which the player steps through.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component, short = Self { words: Words::default(), options: Vec::new(), selected: 0 })]
#[non_exhaustive]
#[must_use]
pub struct Choice {
    /// Its caption, which may be empty.
    pub words: Words,
    /// What can be chosen.
    pub options: Vec<Words>,
    /// The index of the chosen one.
    pub selected: usize,
}

impl Choice {
    /// A choice of the first of `options`, with the caption `words`.
    pub fn new(words: impl Into<Words>, options: impl IntoIterator<Item: Into<Words>>) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        Self { words: words.into(), options, selected: 0 }
    }

    /// This with another option [`selected`](#structfield.selected).
    pub fn selected(self, selected: usize) -> Self {
        Self { selected, ..self }
    }
}

/// A strip of tabs over one of its children. It shows the child that has the selected tab's index, and
/// hides the others.
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component, short = Self { titles: Vec::new(), selected: 0 })]
#[non_exhaustive]
#[must_use]
pub struct Tabs {
    /// What the tabs say.
    pub titles: Vec<Words>,
    /// The index of the open one.
    pub selected: usize,
}

impl Tabs {
    /// Tabs with `titles`, open at the first.
    pub fn new(titles: impl IntoIterator<Item: Into<Words>>) -> Self {
        Self { titles: titles.into_iter().map(Into::into).collect(), selected: 0 }
    }

    /// This with another tab [`selected`](#structfield.selected).
    pub fn selected(self, selected: usize) -> Self {
        Self { selected, ..self }
    }
}
