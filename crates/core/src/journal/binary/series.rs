//! Events whose numbers change a little at a time, as a stick's do. Each number is stored as its
//! distance from the line through the two before it.

use crate::{Event, TouchPhase};

/// The series that are followed at once. A new one takes the place of the oldest.
pub(super) const MOST_SERIES: usize = 32;
/// The most series, each the one after the last, that share a record.
pub(super) const LONGEST_RUN: usize = 4;

#[derive(Default)]
pub(super) struct Table {
    pub all: Vec<Series>,
    added: usize,
}

pub(super) struct Series {
    /// With its numbers at 0.
    blank: Event,
    /// For each number, its last value and the one before.
    past: [[f32; 2]; 2],
}

/// The numbers of an event that can be in a series, and the steps to a unit in which devices report them.
fn numbers(event: &mut Event) -> Option<(&mut [f32], f32)> {
    match event {
        Event::PadAxis(.., value) | Event::ActionAxis(_, value) => {
            Some((std::slice::from_mut(value), 32768.0))
        }
        Event::PointerMoved(point)
        | Event::MouseMotion(point)
        | Event::Touch(TouchPhase::Move, crate::Touch { position: point, .. }) => {
            Some((AsMut::<[f32; 2]>::as_mut(point), 256.0))
        }
        _ => None,
    }
}

/// `event` with its numbers at 0, and those numbers.
fn split(event: &Event) -> Option<(Event, [f32; 2])> {
    let (mut blank, mut values) = (event.clone(), [0.0; 2]);
    let (own, _) = numbers(&mut blank)?;
    values[..own.len()].swap_with_slice(own);
    Some((blank, values))
}

impl Table {
    pub fn find(&self, event: &Event) -> Option<usize> {
        let (blank, _) = split(event)?;
        self.all.iter().position(|series| series.blank == blank)
    }

    /// Starts a series with `event`, which was written as a line, if it is of a kind that has them.
    pub fn start(&mut self, event: &Event) {
        if let Some((blank, values)) = split(event) {
            let series = Series { blank, past: values.map(|value| [value; 2]) };
            match self.all.get_mut(self.added % MOST_SERIES) {
                Some(oldest) => *oldest = series,
                None => self.all.push(series),
            }
            self.added += 1;
        }
    }
}

/// What a value is stored against: in `steps`, and as the bits of a float.
fn guesses([last, before]: [f32; 2], steps: f32) -> [i32; 2] {
    let guess = Some(last + (last - before)).filter(|guess| guess.is_finite()).unwrap_or(0.0);
    [(guess * steps) as i32, guess.to_bits() as i32]
}

impl Series {
    /// Gives `put` a number for each of those of `event`, which is the next of this series.
    pub fn encode(&mut self, event: &Event, mut put: impl FnMut(u64)) {
        let mut event = event.clone();
        let Some((values, steps)) = numbers(&mut event) else { return };
        for (&value, past) in values.iter().zip(&mut self.past) {
            let in_steps = (value * steps) as i32;
            let is_fine = (in_steps as f32 / steps).to_bits() != value.to_bits();
            let own = if is_fine { value.to_bits() as i32 } else { in_steps };
            let miss = own.wrapping_sub(guesses(*past, steps)[usize::from(is_fine)]);
            put(u64::from((miss << 1 ^ miss >> 31) as u32) << 1 | u64::from(is_fine));
            *past = [value, past[0]];
        }
    }

    /// The next event, from the numbers that `take` gives.
    pub fn decode(&mut self, mut take: impl FnMut() -> Option<u64>) -> Option<Event> {
        let mut event = self.blank.clone();
        let (values, steps) = numbers(&mut event)?;
        for (value, past) in values.iter_mut().zip(&mut self.past) {
            let number = take()?;
            let (is_fine, miss) = (number & 1 == 1, u32::try_from(number >> 1).ok()?);
            let miss = (miss >> 1) as i32 ^ -((miss & 1) as i32);
            let own = miss.wrapping_add(guesses(*past, steps)[usize::from(is_fine)]);
            *value = if is_fine { f32::from_bits(own as u32) } else { own as f32 / steps };
            *past = [*value, past[0]];
        }
        Some(event).filter(Event::is_valid)
    }
}
