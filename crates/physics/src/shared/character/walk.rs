//! The rules by which a character moves through its room in one tick.

use super::room::{Before, CRUSH, Face, Piece, Room};
use super::*;
use rapier::prelude::RigidBodyHandle;

/// How far a character is put into a one-way platform, for that to let go of it.
const DROP: f32 = 0.5 * GRAIN;

pub(super) struct Walk<'a> {
    pub room: &'a Room,
    /// Of length one, or zero.
    pub up: Vector,
    /// The cosine of the steepest floor.
    pub level: f32,
    pub step_height: f32,
    pub before: Before,
    pub at: Vector,
    pub velocity: Vector,
    pub ground: Option<Face>,
    pub wall: Option<Face>,
    pub ceiling: Option<Face>,
    /// A moving ceiling that has pushed it down, and by how much.
    pub pressed: Option<(Face, f32)>,
}

/// How far a floor whose cosine is `level` can rise or fall over `run`.
pub(super) fn rise_over(run: f32, level: f32) -> f32 {
    run * (1.0 - level * level).max(0.0).sqrt() / level
}

/// Whether `piece` is in the way of anything but a jump.
fn blocks(piece: &Piece) -> bool {
    !piece.follows
}

pub(super) fn is_firm(piece: &Piece) -> bool {
    !piece.yields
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

    /// Keeps its feet on the ground that has this `normal`, though its shape has changed.
    pub fn keep_footing(&mut self, normal: Vector) {
        let (rise, level) = (self.before.growth(-normal), normal.dot(self.up));
        if rise != 0.0 && level >= self.level {
            self.go(self.up * rise / level, blocks);
        }
    }

    /// Gets out of what has moved into it. Returns whether it is crushed.
    pub fn get_clear(&mut self, carrier: Option<RigidBodyHandle>) -> bool {
        let mut crushed = false;
        // It leaves by the face that hit it, even if all of the piece has gone past.
        for piece in self.room.pieces.iter().filter(|it| is_firm(it) && it.velocity != Vector::ZERO)
        {
            // Its way on a turning carrier is not quite straight.
            let least = if piece.body == carrier { CRUSH } else { 0.5 * SKIN };
            let Some((depth, face)) = self.overrun_by(piece).filter(|hit| hit.0 > least) else {
                continue;
            };
            let start = self.at;
            self.leave(face, depth, |other| is_firm(other) && !std::ptr::eq(other, piece));
            crushed |= piece.top.is_none() && depth - (self.at - start).dot(face.normal) > CRUSH;
        }
        for yielding in [true, false] {
            for _ in 0..TURNS {
                let counts = |piece: &Piece| piece.yields == yielding && blocks(piece);
                let Some((depth, face)) = self.room.deepest(self.at, &self.before, counts) else {
                    break;
                };
                self.leave(face, depth, is_firm);
            }
        }
        let solid = |piece: &Piece| is_firm(piece) && piece.top.is_none();
        crushed
            || self
                .room
                .deepest(self.at, &self.before, solid)
                .is_some_and(|(depth, _)| depth > CRUSH)
    }

    /// The face with which a moving `piece` has hit it in this tick, and how far that has gone on.
    fn overrun_by(&self, piece: &Piece) -> Option<(f32, Face)> {
        let from = self.before.seen_from(piece);
        let (share, face) = self.room.sweep(from, self.at - from, |it| std::ptr::eq(it, piece));
        face.map(|face| ((from - self.at).dot(face.normal) * (1.0 - share), face))
    }

    /// Comes out from `depth` behind `face`.
    fn leave(&mut self, face: Face, depth: f32, counts: impl Fn(&Piece) -> bool) {
        // Straight up from a floor, or it would creep down slopes.
        let way =
            if self.is_floor(&face) { self.up / face.normal.dot(self.up) } else { face.normal };
        let start = self.at;
        self.slide(way * depth, counts);
        if face.normal.dot(self.up) <= -self.level && self.climb_of(face) < 0.0 {
            let before = self.pressed.map_or(0.0, |(_, sunk)| sunk);
            self.pressed = Some((face, before + (start - self.at).dot(self.up)));
        }
    }

    /// How fast a ceiling rises. One that gives way does not drive a character down.
    fn climb_of(&self, face: Face) -> f32 {
        let piece = &self.room.pieces[face.piece];
        if piece.yields { 0.0 } else { piece.velocity.dot(face.normal) / self.up.dot(face.normal) }
    }

    pub fn drop_through(&mut self) {
        self.go(-self.up * DROP, |piece| piece.top.is_none());
    }

    /// Moves by its velocity. `grounded` is whether it stood on something before.
    pub fn advance(&mut self, grounded: bool) {
        if self.up == Vector::ZERO {
            self.wall = self.slide(self.velocity * self.before.dt, blocks);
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
        let fall =
            rise_over(across.length() * self.before.dt, self.level) + self.step_height + SKIN;
        if !(walking && self.settle(fall)) {
            // What a ceiling has pushed it down by is part of its fall.
            let (rise, sunk) =
                (rising * self.before.dt, self.pressed.map_or(0.0, |(_, sunk)| sunk));
            self.go_vertically(if rise < 0.0 { (rise + sunk).min(0.0) } else { rise });
        }
        if self.ground.is_none() && rising <= 0.0 {
            self.settle(SKIN);
        }
        // It takes on the speed of a ceiling, and so falls away from one that comes down.
        let ceilings = self.ceiling.into_iter().chain(self.pressed.map(|(face, _)| face));
        let rising = ceilings.fold(rising, |rising, face| rising.min(self.climb_of(face)));
        self.velocity = kept + if self.ground.is_some() { Vector::ZERO } else { self.up * rising };
    }

    /// Returns what the walls have left of `velocity`.
    fn go_across(&mut self, mut velocity: Vector, walking: bool) -> Vector {
        let (wish, mut step) = (velocity, velocity * self.before.dt);
        for _ in 0..TURNS {
            let Some((face, rest)) = self.go(step, blocks) else { break };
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
        self.go(self.up * self.step_height, blocks);
        let lifted = (self.at - start).dot(self.up);
        // However slowly it walks, it must get a toe on the step.
        self.go(way * across.length().max(3.0 * SKIN), blocks);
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
        let (share, face) = self.room.sweep(self.at, step, blocks);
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
            let Some((face, rest)) = self.go(step, |it| rise > 0.0 || blocks(it)) else { return };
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
