//! The rules by which a character moves through its room in one tick.

use super::room::{Face, Piece, Room};
use super::*;

/// How far a character is put into a one-way platform, for that to let go of it.
const DROP: f32 = 0.5 * GRAIN;
/// How deep in something a character must be left, to be crushed.
const CRUSH: f32 = GRAIN;

pub(super) struct Walk<'a> {
    pub room: &'a Room,
    /// Of length one, or zero.
    pub up: Vector,
    /// The cosine of the steepest floor.
    pub level: f32,
    pub step_height: f32,
    pub dt: f32,
    pub at: Vector,
    pub velocity: Vector,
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
    fn go(&mut self, step: Vector, counts: impl Fn(&Piece) -> bool) -> Option<(Face, Vector)> {
        let (share, face) = self.room.sweep(self.at, step, counts);
        self.at += step * share;
        face.map(|face| (face, step * (1.0 - share)))
    }

    /// Goes along `step` and the faces that it meets, and returns the last of those.
    pub fn slide(&mut self, mut step: Vector, counts: impl Fn(&Piece) -> bool) -> Option<Face> {
        let (wish, mut last) = (step, None::<Face>);
        for _ in 0..TURNS {
            let Some((face, rest)) = self.go(step, &counts) else { break };
            (step, last) = (deflect(rest, face.normal, last.map(|last| last.normal)), Some(face));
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
        if self.up == Vector::ZERO {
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
        let kept = self.go_across(across, walking);
        let fall = rise_over(across.length() * self.dt, self.level) + self.step_height + SKIN;
        if !(walking && self.settle(fall)) {
            self.go_vertically(rising * self.dt);
        }
        if self.ground.is_none() && rising <= 0.0 {
            self.settle(SKIN);
        }
        let stopped = self.ground.is_some() || self.ceiling.is_some();
        self.velocity = kept + if stopped { Vector::ZERO } else { self.up * rising };
    }

    /// Returns what the walls have left of `velocity`.
    fn go_across(&mut self, mut velocity: Vector, walking: bool) -> Vector {
        let (wish, mut step) = (velocity, velocity * self.dt);
        for _ in 0..TURNS {
            let Some((face, rest)) = self.go(step, |_| true) else { break };
            let across = rest.reject_from_normalized(self.up);
            if self.is_floor(&face) {
                // Its speed across stays the same on a slope.
                step = across - self.up * across.dot(face.normal) / self.up.dot(face.normal);
            } else if walking && self.step_up(across) {
                break;
            } else {
                let before = self.wall.replace(face).map(|wall| wall.normal);
                [step, velocity] =
                    [across, velocity].map(|way| along_wall(way, face.normal, before, self.up));
                if step.dot(wish) <= 0.0 {
                    return Vector::ZERO;
                }
            }
        }
        velocity
    }

    /// Goes up, across and down, if that ends on a floor beyond what was in the way.
    fn step_up(&mut self, across: Vector) -> bool {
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
        let (start, mut before) = (self.at, None);
        for turn in 0..TURNS {
            let Some((face, rest)) = self.go(step, |_| true) else { return };
            let facing = -face.normal.dot(self.up) * rise.signum();
            // Two steep faces that make a V hold it as a flat one would.
            let wedged = before.is_some_and(|before| is_wedge(before, face.normal, self.up, self.level))
                // So does the bottom of a funnel.
                || turn + 1 == TURNS && self.at.distance(start) < SKIN;
            if facing >= self.level || wedged {
                let normal =
                    if facing >= self.level { face.normal } else { -self.up * rise.signum() };
                *(if rise < 0.0 { &mut self.ground } else { &mut self.ceiling }) =
                    Some(Face { normal, ..face });
                return;
            }
            step = deflect(rest, face.normal, before.replace(face.normal));
        }
    }
}
