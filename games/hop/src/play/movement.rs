//! Running and jumping. Speeds are in pixels a second.

use super::feedback::{Deed, Did};
use super::hero::{Hero, State};
use footlight::prelude::*;

const RUN_SPEED: f32 = 112.0;
const PUSH_SPEED: f32 = 48.0;
const GROUND_ACCELERATION: f32 = 1100.0;
const AIR_ACCELERATION: f32 = 800.0;
/// With the button held, this reaches 55 pixels.
const JUMP_SPEED: f32 = 334.0;
const FASTEST_FALL: f32 = 320.0;
/// Gravity is stronger on the way down, and much stronger once the button is let go.
const FALL_GRAVITY: f32 = 1.5;
const CUT_GRAVITY: f32 = 3.0;
/// The seconds after running off a ledge in which a jump still works.
const COYOTE_TIME: f32 = 0.1;
/// The seconds before landing in which a press is remembered.
const JUMP_BUFFER: f32 = 0.12;

/// What a hero's movement remembers from tick to tick.
#[derive(Clone, Debug, Default, Describe)]
pub struct Legs {
    /// Whether it is leaning on something that can be pushed.
    pub pushing: bool,
    coyote: Timer,
    buffer: Timer,
    /// Whether letting go of the button cuts this rise short.
    can_cut: bool,
    /// Its speed downwards on the last tick.
    fall: f32,
    /// The speed across of what it last stood on, and how much of that it has taken into the air.
    ground_speed: f32,
    drift: f32,
}

impl Legs {
    /// Sends it up at `speed`, as a jump does.
    pub fn jump(&mut self, body: &mut Character, speed: f32) {
        self.launch(body, speed);
        self.can_cut = true;
    }

    /// Sends it up at `speed`, whatever the button does.
    pub fn launch(&mut self, body: &mut Character, speed: f32) {
        body.velocity.y = -speed;
        (self.coyote, self.buffer, self.can_cut) = Default::default();
    }

    /// `axis` is from -1 for left to 1 for right.
    fn run(&mut self, body: &mut Character, axis: f32, dt: f32) {
        // Keeping a lift's speed in the air is what brings a jump down on the lift again.
        let (drift, acceleration) = match body.ground() {
            Some(ground) => {
                self.ground_speed = ground.velocity.x;
                (0.0, GROUND_ACCELERATION)
            }
            None => (self.ground_speed, AIR_ACCELERATION),
        };
        let speed = body.velocity.x - self.drift;
        let goal = axis * if self.pushing { PUSH_SPEED } else { RUN_SPEED };
        let most = acceleration * dt;
        body.velocity.x = speed + (goal - speed).clamp(-most, most) + drift;
        self.drift = drift;
    }

    fn fall(&mut self, body: &mut Character, jump_held: bool) {
        body.velocity.y = body.velocity.y.min(FASTEST_FALL);
        body.gravity_scale = match body.velocity.y < 0.0 {
            true if self.can_cut && !jump_held => CUT_GRAVITY,
            true => 1.0,
            false => FALL_GRAVITY,
        };
        self.fall = body.velocity.y;
    }
}

pub fn steer(cx: &mut Context) {
    for (node, hero, legs, body) in
        cx.scene.query::<(NodeId, &mut Hero, &mut Legs, &mut Character)>()
    {
        let (input, playing) = (cx.input.player(hero.player), hero.state == State::Playing);
        let axis = if playing { input.axis("run_x") } else { 0.0 };
        if axis != 0.0 {
            hero.facing = axis.signum();
        }
        legs.run(body, axis, cx.time.dt);

        legs.coyote.tick(cx.time);
        legs.buffer.tick(cx.time);
        if body.ground().is_some() {
            legs.coyote = Timer::once(COYOTE_TIME);
            if legs.fall > 100.0 {
                cx.events.send(Did(node, Deed::Land));
            }
        }
        if playing && input.pressed("jump") {
            legs.buffer = Timer::once(JUMP_BUFFER);
        }
        if !legs.buffer.is_done() && !legs.coyote.is_done() {
            legs.jump(body, JUMP_SPEED);
            cx.events.send(Did(node, Deed::Jump));
        } else if playing && input.pressed("drop") {
            body.drop_through();
        }
        legs.fall(body, input.held("jump"));
    }
}
