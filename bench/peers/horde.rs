//! The rules of `horde`, which each engine's version of the game shares.

use super::Vec2;

/// The side of an agent's frames, of which there are `FRAMES` in a row, and of a tile.
pub const SIDE: u32 = 32;
pub const FRAMES: u32 = 8;
pub const TILE: u32 = 64;
/// The camera is this far out, so that nearly all the agents are in view.
pub const ZOOM: f32 = 0.25;
pub const HEALTH: u32 = 3;
/// The chance that an arrow hits an agent on one tick. The hero hits all who are within `REACH`.
pub const ARROWS: f32 = 0.005;
pub const REACH: f32 = 48.0;
/// The first hits of each tick show a number, which lasts for so many ticks.
pub const NUMBERS_A_TICK: usize = 10;
pub const NUMBER_TICKS: u32 = 50;
/// Agents keep this far apart, and look at no more than `NEIGHBOURS` in each row of cells.
const APART: f32 = 16.0;
const NEIGHBOURS: usize = 8;

/// The side of the square field.
pub fn field(agents: usize) -> f32 {
    ((agents as f32).sqrt() * 14.0 / TILE as f32).ceil() * TILE as f32
}

/// The hero runs round the middle.
pub fn hero(field: f32, tick: u64) -> Vec2 {
    Vec2::splat(field / 2.0) + Vec2::from_angle(tick as f32 * 0.01) * field / 16.0
}

/// The agents' places, sorted by cell.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    side: usize,
    /// Where each cell's places start.
    starts: Vec<u32>,
    places: Vec<Vec2>,
    /// To be filled before a rebuild.
    pub unsorted: Vec<Vec2>,
}

impl Grid {
    #[inline]
    fn cell(&self, at: Vec2) -> usize {
        let [x, y] =
            [at.x, at.y].map(|it| ((it / APART) as i32 + 1).clamp(1, self.side as i32 - 2));
        y as usize * self.side + x as usize
    }

    pub fn rebuild(&mut self, field: f32) {
        self.side = (field / APART) as usize + 2;
        self.starts.clear();
        self.starts.resize(self.side * self.side + 1, 0);
        for index in 0..self.unsorted.len() {
            let cell = self.cell(self.unsorted[index]);
            self.starts[cell] += 1;
        }
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        self.places.resize(self.unsorted.len(), Vec2::ZERO);
        while let Some(at) = self.unsorted.pop() {
            let cell = self.cell(at);
            self.starts[cell] -= 1;
            self.places[self.starts[cell] as usize] = at;
        }
    }

    /// Where the agent `at` goes on this tick: towards the hero, and away from its neighbours.
    #[inline]
    pub fn step(&self, at: Vec2, hero: Vec2) -> Vec2 {
        let (cell, mut push) = (self.cell(at), Vec2::ZERO);
        for middle in [cell - self.side, cell, cell + self.side] {
            let row =
                &self.places[self.starts[middle - 1] as usize..self.starts[middle + 2] as usize];
            for &other in row.iter().take(NEIGHBOURS) {
                push +=
                    (at - other) * (1.0 - at.distance_squared(other) / (APART * APART)).max(0.0);
            }
        }
        (hero - at).normalize_or_zero() + push * 0.1
    }
}
