//! One character's part of a step: it is carried, walks, and passes on its pushes and its weight.

use super::room::{Before, Face, Piece, Room};
use super::walk::{Walk, is_firm, rise_over};
use super::*;
use footlight_describe::Describe;
use footlight_scene::NodeId;
use rapier::parry::bounding_volume::Aabb;
use rapier::prelude::{PhysicsWorld, QueryFilter, RigidBody, RigidBodyHandle};

/// A character weighs on a body as at most this many times the body's mass, which keeps small
/// things from being shot out from under it.
const HEAVIEST: f32 = 4.0;
/// The most characters under another that are looked at. With different `up`s, they could make a ring.
const TALLEST: usize = 64;

/// What a character's body remembers from step to step.
#[derive(Clone, Default, Describe)]
pub(crate) struct Footing {
    /// Its velocity in the last step, before anything stopped it.
    pub attempt: Vector,
    /// `None` in the air, or once the game has moved it.
    pub ride: Option<Ride>,
    /// What it moved as, with the centre measured from its body.
    figure: Option<Figure>,
}

#[derive(Clone, Copy, Describe)]
pub(crate) struct Ride {
    /// The body that it stands on, and that body's pose at the time.
    body: Option<(RigidBodyHandle, Pose)>,
    /// The node of that body, if it is a character.
    bearer: Option<NodeId>,
    feet: Vector,
}

impl Footing {
    pub(super) fn carrier(&self) -> Option<RigidBodyHandle> {
        Some(self.ride?.body?.0)
    }

    /// How far the ground under its feet has moved since this was last asked.
    fn take_carry(&mut self, world: &PhysicsWorld) -> Vector {
        let Some(Ride { body: Some((body, then)), feet, .. }) = &mut self.ride else {
            return Vector::ZERO;
        };
        let now = world.bodies.get(*body).map(|body| *body.position()).filter(|now| now != then);
        let Some(now) = now else { return Vector::ZERO };
        let step =
            ours(now * std::mem::replace(then, now).inverse_transform_point(raw(*feet))) - *feet;
        *feet += step;
        let has_jumped = step.length() > LEAP * world.integration_parameters.length_unit;
        if has_jumped { Vector::ZERO } else { step }
    }
}

/// The character that `node` stands on, the one that that stands on, and so on.
pub(super) fn bearers(bodies: &Bodies, node: NodeId) -> impl Iterator<Item = NodeId> {
    let under = |&node: &NodeId| bodies.table.get(node)?.footing.as_ref()?.ride?.bearer;
    std::iter::successors(under(&node), under).take(TALLEST)
}

/// The colliders of `body` that are not sensors.
pub(crate) fn solids<'a>(
    world: &'a PhysicsWorld,
    body: &'a RigidBody,
) -> impl Iterator<Item = &'a Part> {
    body.colliders().iter().map(|&part| &world.colliders[part]).filter(|part| !part.is_sensor())
}

pub(super) struct Stride<'a> {
    pub world: &'a mut PhysicsWorld,
    pub bodies: &'a Bodies,
    pub colliders: &'a Colliders,
    pub node: NodeId,
    pub handle: RigidBodyHandle,
    /// How far it has been carried already in this step.
    pub gone: Vector,
    /// The farthest that any kinematic body has gone.
    pub farthest: f32,
}

impl Stride<'_> {
    /// Works out how far the ground takes it, ahead of its walk.
    pub fn carry(&self, room: &mut Room, character: &Character, footing: &mut Footing) -> Vector {
        let carried = footing.take_carry(self.world);
        if carried == Vector::ZERO {
            return carried;
        }
        let Some(mut walk) = self.start(room, character, footing, carried.length()) else {
            return Vector::ZERO;
        };
        walk.slide(carried, |piece| is_firm(piece) && piece.body != footing.carrier());
        walk.at
    }

    /// Works out the rest of its step.
    pub fn walk(
        mut self,
        room: &mut Room,
        character: &mut Character,
        footing: &mut Footing,
    ) -> Vector {
        let parameters = self.world.integration_parameters;
        let (dt, fastest) = (parameters.dt, parameters.max_linear_velocity());
        let gravity = ours(self.world.gravity) * within(character.gravity_scale, -1e4, 1e4);
        let mut velocity = tamed(tamed(character.velocity, fastest) + gravity * dt, fastest);
        let (up, carried) = (character.up.normalize_or_zero(), footing.take_carry(self.world));
        let dropped = std::mem::take(&mut character.dropping)
            && character.ground.is_some_and(|ground| ground.one_way);
        if dropped {
            // A platform on its way down would catch it again.
            velocity += up * (self.gone + carried).dot(up).min(0.0) / dt;
        }

        let run = velocity.length() * dt;
        let reach = run + rise_over(run, level_of(character)) + carried.length();
        let Some(mut walk) = self.start(room, character, footing, reach) else {
            (character.ground, character.wall, character.ceiling) = (None, None, None);
            (character.velocity, character.crushed) = (velocity, false);
            *footing = Footing { attempt: velocity, ..Footing::default() };
            return velocity * dt;
        };
        let (carrier, grounded) = (footing.carrier(), footing.ride.is_some());
        walk.velocity = velocity;
        walk.slide(carried, |piece| is_firm(piece) && piece.body != carrier);
        if let Some(ground) = character.ground.filter(|_| grounded) {
            walk.keep_footing(ground.normal);
        }
        character.crushed = walk.get_clear(carrier);
        if dropped {
            walk.drop_through();
        }
        walk.advance(grounded && !dropped);
        self.push(&mut walk, velocity, within(character.push_force, 0.0, f32::MAX) * dt);

        let stirs = !grounded || (walk.at - carried).length() > SKIN;
        *footing = Footing {
            attempt: velocity + (self.gone + carried) / dt,
            ride: walk.ground.map(|face| self.stand(&walk, face, gravity, stirs)),
            figure: Some(walk.before.figures[1]),
        };
        [character.ground, character.wall, character.ceiling] =
            [walk.ground, walk.wall, walk.ceiling].map(|face| Some(self.support(walk.room, face?)));
        character.velocity = walk.velocity;
        // Rounding alone must not keep it, and all that it touches, awake.
        let is_idle = level_with(up, velocity) == Vector::ZERO && walk.ground.is_some();
        if is_idle && walk.at.length() < 1e-3 * GRAIN { Vector::ZERO } else { walk.at }
    }

    /// Takes in the room for a move of up to `reach`. `None` if the character has nothing solid.
    fn start<'a>(
        &self,
        room: &'a mut Room,
        character: &Character,
        footing: &Footing,
        reach: f32,
    ) -> Option<Walk<'a>> {
        let (world, up) = (&*self.world, character.up.normalize_or_zero());
        let (rigid, dt) = (&world.bodies[self.handle], world.integration_parameters.dt);
        let figure = Figure::of(world, rigid, up)?;
        let mut own = figure;
        own.center -= ours(rigid.translation());
        let before = Before { at: -self.gone, dt, figures: [footing.figure.unwrap_or(own), own] };
        let filter = QueryFilter::new()
            .exclude_sensors()
            .exclude_rigid_body(self.handle)
            .groups(solids(world, rigid).next()?.collision_groups());
        let step_height = within(character.step_height, 0.0, 1e3 * GRAIN);
        let reach = reach + step_height + figure.leeway() + before.growth(-up).abs() + GRAIN;
        let reach = reach + self.shove(filter, &figure, reach);

        let ground = character.ground.filter(|_| footing.ride.is_some()).map(|ground| ground.node);
        room.gather(world, filter, &figure, reach, |piece: &mut Piece, part: &Part| {
            let owner = || self.colliders.owner(piece.part);
            let follows = part.user_data & CHARACTER != 0
                && bearers(self.bodies, owner().body).any(|bearer| bearer == self.node);
            // A platform that the game has nudged or stretched has no velocity to show for it.
            if piece.top.is_some() && part.shape().is_convex() && Some(owner().node) == ground {
                piece.grace = step_height.max(SKIN);
            }
            piece.follows = follows;
        });
        let (at, velocity, ground, wall, ceiling, pressed) = Default::default();
        let level = level_of(character);
        Some(Walk {
            room,
            up,
            level,
            step_height,
            before,
            at,
            velocity,
            ground,
            wall,
            ceiling,
            pressed,
        })
    }

    /// How far the kinematic bodies that came within `reach` of `figure` may push it.
    fn shove(&self, filter: QueryFilter<'_>, figure: &Figure, reach: f32) -> f32 {
        if self.farthest <= GRAIN {
            return 0.0;
        }
        let near =
            Aabb::from_half_extents(raw(figure.center), raw(figure.half() + reach + self.farthest));
        let all = self.world.query_pipeline_with_filter(filter);
        let bodies = all.intersect_aabb_conservative(near).filter_map(|(_, part)| part.parent());
        let bodies = bodies.map(|body| &self.world.bodies[body]).filter(|body| body.is_kinematic());
        let speed = bodies.map(|body| body.linvel().length()).fold(0.0, f32::max);
        (speed * self.world.integration_parameters.dt).min(self.farthest)
    }

    /// Pushes the dynamic bodies that it met at `velocity`, with an impulse of up to `most`.
    fn push(&mut self, walk: &mut Walk<'_>, velocity: Vector, most: f32) {
        for (face, is_wall) in [(walk.wall, true), (walk.ceiling, false)] {
            let Some(face) = face else { continue };
            let Some(body) = self.dynamic(&walk.room.pieces[face.piece]) else { continue };
            // Level, and through the centre of mass, so that a crate slides and does not tip.
            let way = if is_wall { -level_with(walk.up, face.normal) } else { walk.up };
            let (way, body) = (way.normalize_or_zero(), &mut self.world.bodies[body]);
            let lag = (velocity - ours(body.linvel())).dot(way);
            if lag > 0.0 {
                body.apply_impulse(raw(way * (lag * body.mass()).min(most)), true);
            }
            // It keeps the speed that it has given, so a game that accelerates it can go on doing so.
            if is_wall {
                walk.velocity += way * ours(body.linvel()).dot(way).min(velocity.dot(way)).max(0.0);
            }
        }
    }

    /// Puts its weight on `ground`. Unless it `stirs`, that does not wake a body.
    fn stand(&mut self, walk: &Walk<'_>, ground: Face, gravity: Vector, stirs: bool) -> Ride {
        let (piece, figure) = (&walk.room.pieces[ground.piece], &walk.before.figures[1]);
        let rigid = &self.world.bodies[self.handle];
        let (center, mass) = (ours(rigid.translation()) + figure.center, rigid.mass());
        let feet =
            center + (walk.at - figure.stature(walk.up)).max(piece.bounds.0).min(piece.bounds.1);
        if let Some(body) = self.dynamic(piece)
            && (stirs || !self.world.bodies[body].is_sleeping())
        {
            let body = &mut self.world.bodies[body];
            let weight = gravity * mass.min(HEAVIEST * body.mass());
            body.add_force_at_point(raw(weight), raw(feet), stirs);
        }
        let is_character = self.world.colliders[piece.part].user_data & CHARACTER != 0;
        Ride {
            body: piece.body.map(|body| (body, *self.world.bodies[body].position())),
            bearer: is_character.then(|| self.colliders.owner(piece.part).body),
            feet,
        }
    }

    fn dynamic(&self, piece: &Piece) -> Option<RigidBodyHandle> {
        piece.body.filter(|&body| self.world.bodies[body].is_dynamic())
    }

    fn support(&self, room: &Room, face: Face) -> Support {
        let piece = &room.pieces[face.piece];
        let node = self.colliders.owner(piece.part).node;
        Support {
            node,
            normal: face.normal,
            velocity: piece.velocity,
            one_way: piece.top.is_some(),
        }
    }
}

/// The cosine of the steepest floor.
fn level_of(character: &Character) -> f32 {
    libm::cosf(within(character.max_slope, 0.0, 1.5)) - 1e-4
}

/// `way` without its part along `up`.
fn level_with(up: Vector, way: Vector) -> Vector {
    if up == Vector::ZERO { way } else { way.reject_from(up) }
}
