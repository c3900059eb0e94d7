//! The character controller.

mod advance;
mod room;
mod walk;

pub(crate) use advance::{Characters, Footing};

use footlight_scene::{Bundle, NodeId};
use glam::Vec2;
use std::fmt;

/// Moves its node by its velocity as a platform game would: it walks up slopes and steps, keeps to
/// the ground, rides platforms, pushes dynamic bodies, and stops at walls and ceilings.
///
/// It moves as the upright box around its solid colliders. Its node is given a kinematic
/// [`Body`](crate::Body) if it has none; while that is of another kind, the character is idle.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// fn steer(cx: &mut Context) {
///     for hero in cx.scene.query::<&mut Character>() {
///         hero.velocity.x = cx.input.arrows().x * 120.0;
///         if hero.ground().is_some() && cx.input.pressed(Key::Space) {
///             hero.velocity.y = -320.0;
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Character {
    /// Pixels a second, on top of the motion of what it stands on. Each step adds gravity, and takes
    /// away what runs into something.
    pub velocity: Vec2,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The way from the ground to its head. With zero there is no ground, and all is wall.
    pub up: Vec2,
    /// The steepest slope that it stands on, in radians. The default is 50°.
    pub max_slope: f32,
    /// The highest step that it walks up or down. The default is 4.
    pub step_height: f32,
    /// The most force with which it pushes dynamic bodies. The default of 1,000,000 moves a crate of
    /// about 45 pixels a side.
    pub push_force: f32,
    ground: Option<Surface>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
    crushed: bool,
    dropping: bool,
}

/// Something that a [`Character`] is against.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The collider's node.
    pub node: NodeId,
    /// Points out of it, towards the character.
    pub normal: Vec2,
    /// How fast it is moving. Add this to a jump, for the character to keep a platform's speed.
    pub velocity: Vec2,
    /// Whether it is a one-way platform.
    pub one_way: bool,
}

impl Character {
    /// A character seen from the side.
    pub const fn new() -> Self {
        Self {
            velocity: Vec2::ZERO,
            gravity_scale: 1.0,
            up: Vec2::NEG_Y,
            max_slope: 50.0_f32.to_radians(),
            step_height: 4.0,
            push_force: 1e6,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            dropping: false,
        }
    }

    /// A character seen from above, with no gravity and no [`up`](#structfield.up).
    pub const fn top_down() -> Self {
        Self { gravity_scale: 0.0, up: Vec2::ZERO, ..Self::new() }
    }

    /// This character with another [`gravity_scale`](#structfield.gravity_scale).
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// This character with another [`max_slope`](#structfield.max_slope).
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// This character with another [`step_height`](#structfield.step_height).
    pub const fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// This character with another [`push_force`](#structfield.push_force).
    pub const fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// What it stood on at the end of the last step.
    pub fn ground(&self) -> Option<Surface> {
        self.ground
    }

    /// The wall that it ran into in the last step.
    pub fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// The ceiling that it rose into in the last step.
    pub fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// Whether the last step left it inside something fixed or kinematic, with no way out.
    pub fn is_crushed(&self) -> bool {
        self.crushed
    }

    /// Lets it fall through the one-way platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self) {
        self.dropping = true;
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Character {}

impl fmt::Debug for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Character(velocity={}", self.velocity)?;
        for (name, surface) in
            [("ground", self.ground), ("wall", self.wall), ("ceiling", self.ceiling)]
        {
            surface.map_or(Ok(()), |surface| write!(f, ", {name}={:?}", surface.node))?;
        }
        crate::write_changed!(f, self, Self::new(),
            gravity_scale up max_slope step_height push_force crushed dropping)
    }
}
