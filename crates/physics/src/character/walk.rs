//! The rules by which a character moves through its room in one tick.

use super::room::{Face, Piece, Room, SKIN};
use glam::Vec2;

/// The most faces that one move slides along.
const TURNS: usize = 4;
/// How far a character is put into a one-way platform, for that to let go of it.
const DROP: f32 = 0.5;
/// How deep in something a character must be left, to be crushed.
const CRUSH: f32 = 1.0;

pub(super) struct Walk<'a> {
    pub room: &'a Room,
    /// Of length one, or zero.
    pub up: Vec2,
    /// The cosine of the steepest floor.
    pub level: f32,
    pub step_height: f32,
    pub dt: f32,
    pub at: Vec2,
    pub velocity: Vec2,
    pub ground: Option<Face>,
    pub wall: Option<Face>,
    pub ceiling: Option<Face>,
}

/// How far a floor whose cosine is `level` can rise or fall over `run`.
pub(super) fn rise_over(run: f32, level: f32) -> f32 {
    run * (1.0 - level * level).max(0.0).sqrt() / level
}

impl Walk<'_> {
    fn is_floor(&self, face: &Face) -> bool {
        face.normal.dot(self.up) >= self.level
    }

    /// Goes along `step` until a face stops it, and returns that with what is left of the step.
    fn go(&mut self, step: Vec2, counts: impl Fn(&Piece) -> bool) -> Option<(Face, Vec2)> {
        let (share, face) = self.room.sweep(self.at, step, counts);
        self.at += step * share;
        face.map(|face| (face, step * (1.0 - share)))
    }

    /// Goes along `step` and the faces that it meets, and returns the last of those.
    pub fn slide(&mut self, mut step: Vec2, counts: impl Fn(&Piece) -> bool) -> Option<Face> {
        let (wish, mut last) = (step, None);
        for _ in 0..TURNS {
            let Some((face, rest)) = self.go(step, &counts) else { break };
            (step, last) = (rest.reject_from_normalized(face.normal), Some(face));
            if step.dot(wish) <= 0.0 {
                break;
            }
        }
        last
    }

    /// Gets out of what has moved into it. Returns whether it is crushed.
    pub fn get_clear(&mut self) -> bool {
        let firm = |piece: &Piece| !piece.yields;
        for yielding in [true, false] {
            for _ in 0..TURNS {
                let found = self.room.deepest(self.at, self.dt, |piece| piece.yields == yielding);
                let Some((depth, face)) = found else { break };
                // Straight up from a floor, or it would creep down slopes.
                let way = if self.is_floor(&face) {
                    self.up / face.normal.dot(self.up)
                } else {
                    face.normal
                };
                self.slide(way * depth, firm);
            }
        }
        let solid = |piece: &Piece| firm(piece) && piece.top.is_none();
        self.room.deepest(self.at, self.dt, solid).is_some_and(|(depth, _)| depth > CRUSH)
    }

    pub fn drop_through(&mut self) {
        self.go(-self.up * DROP, |piece| piece.top.is_none());
    }

    /// Moves by its velocity. `grounded` is whether it stood on something before.
    pub fn advance(&mut self, grounded: bool) {
        if self.up == Vec2::ZERO {
            self.wall = self.slide(self.velocity * self.dt, |_| true);
            if let Some(wall) = self.wall {
                self.velocity -= wall.normal * self.velocity.dot(wall.normal).min(0.0);
            }
            return;
        }
        // Across and then up or down, so that gravity never becomes a slide along a floor.
        let rising = self.velocity.dot(self.up);
        let across = self.velocity - self.up * rising;
        let walking = grounded && rising <= 0.0;
        self.go_across(across * self.dt, walking);
        let fall = rise_over(across.length() * self.dt, self.level) + self.step_height + SKIN;
        if !(walking && self.settle(fall)) {
            self.go_vertically(rising * self.dt);
        }
        if self.ground.is_none() && rising <= 0.0 {
            self.settle(SKIN);
        }
        let stopped = self.ground.is_some() || self.ceiling.is_some();
        self.velocity = if self.wall.is_some() { Vec2::ZERO } else { across }
            + if stopped { Vec2::ZERO } else { self.up * rising };
    }

    fn go_across(&mut self, mut step: Vec2, walking: bool) {
        for _ in 0..TURNS {
            let Some((face, rest)) = self.go(step, |_| true) else { return };
            let across = rest.reject_from_normalized(self.up);
            if self.is_floor(&face) {
                // Its speed across stays the same on a slope.
                step = across - self.up * across.dot(face.normal) / self.up.dot(face.normal);
            } else {
                if !(walking && self.step_up(across)) {
                    self.wall = Some(face);
                }
                return;
            }
        }
    }

    /// Goes up, across and down, if that ends on a floor beyond what was in the way.
    fn step_up(&mut self, across: Vec2) -> bool {
        let (start, Some(way)) = (self.at, across.try_normalize()) else { return false };
        self.go(self.up * self.step_height, |_| true);
        let lifted = (self.at - start).dot(self.up);
        // However slowly it walks, it must get a toe on the step.
        self.go(way * across.length().max(3.0 * SKIN), |_| true);
        let stepped = (self.at - start).dot(way) > 2.0 * SKIN && self.settle(lifted + SKIN);
        self.ground = None;
        if !stepped {
            self.at = start;
        }
        stepped
    }

    /// Comes down on to a floor, if that is the first thing within `distance`.
    fn settle(&mut self, distance: f32) -> bool {
        let step = -self.up * distance;
        let (share, face) = self.room.sweep(self.at, step, |_| true);
        self.ground = face.filter(|face| self.is_floor(face));
        if self.ground.is_some() {
            self.at += step * share;
        }
        self.ground.is_some()
    }

    fn go_vertically(&mut self, rise: f32) {
        let mut step = self.up * rise;
        let mut before: Option<Vec2> = None;
        for _ in 0..TURNS {
            let Some((face, rest)) = self.go(step, |_| true) else { return };
            let facing = -face.normal.dot(self.up) * rise.signum();
            // Two steep faces that make a V hold it as a flat one would.
            let side = |normal: Vec2| normal.perp_dot(self.up);
            let wedged = before
                .replace(face.normal)
                .is_some_and(|before| side(before) * side(face.normal) < 0.0);
            if facing >= self.level || wedged {
                let normal =
                    if facing >= self.level { face.normal } else { -self.up * rise.signum() };
                *(if rise < 0.0 { &mut self.ground } else { &mut self.ceiling }) =
                    Some(Face { normal, ..face });
                return;
            }
            step = rest.reject_from_normalized(face.normal);
        }
    }
}
