//! Particles.
//!
//! An emitter keeps only a note of each tick on which it let some out. Where a particle is follows
//! from that note and its age, so a tick costs the same however many there are, and so does a snapshot.

mod flight;
mod puffs;

use footlight_core::EachNode;
use footlight_core::{Context, Handle, Result, System, Systems};
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Image, Region};
use footlight_scene::{Bundle, NodeId, WorldTransform};
use glam::Vec2;
use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::fmt;
use std::ops::Range;

/// The most particles that one emitter has alive. It lets out no more until some die.
const MOST: u32 = 1 << 21;

/// Where an emitter's particles start, around its node.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum Area {
    /// On the node.
    Point,
    /// Anywhere in a circle of this radius.
    Circle(f32),
    /// On the edge of a circle of this radius. They fly off with the way out as their direction.
    Ring(f32),
    /// Anywhere in a rectangle of this width and height.
    Rect(f32, f32),
}

/// Lets particles out at its node, in a stream or in bursts. They are for looks: nothing can touch them.
///
/// Area, direction, spread, speed and life hold for particles from when they are let out. The other
/// fields change those in flight too.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_draw::Color;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// let sparks = Particles::burst(40)
///     .speed(40.0..120.0)
///     .gravity(0.0, 200.0)
///     .colors([Color::YELLOW, Color::RED, Color::RED.with_alpha(0.0)])
///     .sizes([3.0, 1.0]);
/// scene.spawn(Node::new("sparks").at(160.0, 90.0), sparks);
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, short = Self::stream(0.0))]
#[non_exhaustive]
#[must_use]
pub struct Particles {
    /// How many it lets out in a second.
    #[describe(range = 0.0..)]
    pub rate: f32,
    /// Where they start.
    pub area: Area,
    /// The way that they fly, in radians clockwise from the node's x axis.
    pub direction: f32,
    /// The angle around `direction` that they fan out over.
    pub spread: f32,
    /// How fast each starts, in units a second.
    pub speed: Range<f32>,
    /// The seconds that each lasts.
    pub life: Range<f32>,
    /// How fast each turns, in radians a second. Those that turn start at any angle.
    pub spin: Range<f32>,
    /// What their velocity gains in a second.
    pub gravity: Vec2,
    /// How quickly they slow down: at 1 they lose about two thirds of their speed in a second.
    pub drag: f32,
    /// The colours that each passes through, evenly over its life.
    pub colors: Vec<Color>,
    /// The widths that each passes through, evenly over its life.
    pub sizes: Vec<f32>,
    /// What each looks like. With none it is a square.
    pub image: Option<Handle<Image>>,
    /// The part of the image to draw, or `None` for all.
    pub region: Option<Region>,
    /// How the image is read.
    pub filter: Filter,
    /// How they are combined with what is behind them.
    pub blend: Blend,
    /// Whether those in flight move with the node. If not, they are left behind in the world.
    pub attached: bool,
    /// Whether the node is despawned when none is left and `rate` is 0.
    pub despawn: bool,
    /// For the next tick: a burst, and the stream's part of a particle.
    #[describe(name = "burst")]
    waiting: u32,
    warm: bool,
    state: State,
}

#[derive(Clone, Default, PartialEq, Describe)]
#[describe(short = Self::default())]
struct State {
    #[describe(with = puffs)]
    puffs: VecDeque<Puff>,
    /// The ticks that it has run, and the screen's tick after the last of them.
    ticks: i64,
    stepped: u64,
    owed: f32,
    /// Where the node was on the last tick.
    place: Option<Vec2>,
}

/// The particles that were let out on one tick.
#[derive(Clone, PartialEq, Describe)]
struct Puff {
    tick: i64,
    count: u32,
    seed: u32,
    /// A stream's are spaced out over the tick and along the way that the node came. A burst has none.
    trail: Option<Vec2>,
    place: WorldTransform,
    area: Area,
    angle: Range<f32>,
    speed: Range<f32>,
    life: Range<f32>,
}

impl Particles {
    /// Lets out `rate` a second: white squares that fly in all directions for a second.
    pub fn stream(rate: f32) -> Self {
        Self {
            rate,
            area: Area::Point,
            direction: -FRAC_PI_2,
            spread: TAU,
            speed: 20.0..60.0,
            life: 1.0..1.0,
            spin: 0.0..0.0,
            gravity: Vec2::ZERO,
            drag: 0.0,
            colors: vec![Color::WHITE],
            sizes: vec![2.0],
            image: None,
            region: None,
            filter: Filter::Nearest,
            blend: Blend::Normal,
            attached: false,
            despawn: false,
            waiting: 0,
            warm: false,
            state: State::default(),
        }
    }

    /// Lets out `count` at once, and despawns its node when they are gone.
    pub fn burst(count: u32) -> Self {
        Self { despawn: true, waiting: count, ..Self::stream(0.0) }
    }

    /// This with another [`area`](#structfield.area).
    pub fn area(self, area: Area) -> Self {
        Self { area, ..self }
    }

    /// This, flying within `spread` around `direction`.
    pub fn aim(self, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }

    /// This with another [`speed`](#structfield.speed).
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// This with another [`life`](#structfield.life).
    pub fn life(self, life: Range<f32>) -> Self {
        Self { life, ..self }
    }

    /// This with another [`spin`](#structfield.spin).
    pub fn spin(self, spin: Range<f32>) -> Self {
        Self { spin, ..self }
    }

    /// This with another [`gravity`](#structfield.gravity).
    pub fn gravity(self, x: f32, y: f32) -> Self {
        Self { gravity: Vec2::new(x, y), ..self }
    }

    /// This with another [`drag`](#structfield.drag).
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// This with other [`colors`](#structfield.colors).
    pub fn colors(self, colors: impl Into<Vec<Color>>) -> Self {
        Self { colors: colors.into(), ..self }
    }

    /// This with other [`sizes`](#structfield.sizes).
    pub fn sizes(self, sizes: impl Into<Vec<f32>>) -> Self {
        Self { sizes: sizes.into(), ..self }
    }

    /// This with another [`image`](#structfield.image).
    pub fn image(self, image: Handle<Image>) -> Self {
        Self { image: Some(image), ..self }
    }

    /// This with another [`region`](#structfield.region).
    pub fn region(self, region: Region) -> Self {
        Self { region: Some(region), ..self }
    }

    /// This with another [`filter`](#structfield.filter).
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// This with another [`blend`](#structfield.blend).
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// This with [`attached`](#structfield.attached) on or off.
    pub fn attached(self, attached: bool) -> Self {
        Self { attached, ..self }
    }

    /// This, starting as if its stream had been running for a lifetime, as for snow.
    pub fn warm(mut self) -> Self {
        self.warm = true;
        self
    }

    /// Lets out `count` more at once, on this tick.
    pub fn emit(&mut self, count: u32) {
        self.waiting = self.waiting.saturating_add(count);
    }

    /// How many have been let out and may still be alive.
    pub fn count(&self) -> u32 {
        self.state.puffs.iter().map(|puff| puff.count).sum()
    }

    /// Runs one tick, with the node at `place`.
    fn step(&mut self, place: WorldTransform, dt: f32, mut seed: impl FnMut() -> u32) {
        let place = if self.attached { WorldTransform::IDENTITY } else { place };
        let mut room = MOST.saturating_sub(self.count());
        let state = &mut self.state;
        let trail =
            state.place.replace(place.position).map_or(Vec2::ZERO, |last| last - place.position);
        let longest = |life: &Range<f32>| life.start.max(life.end);
        let head_start = if std::mem::take(&mut self.warm) {
            (longest(&self.life).min(120.0) / dt) as i64
        } else {
            0
        };
        let angle = self.direction - self.spread / 2.0..self.direction + self.spread / 2.0;
        let mut add = |tick, count: u32, trail| {
            let count = count.min(room);
            if count > 0 {
                room -= count;
                let (angle, speed, life) = (angle.clone(), self.speed.clone(), self.life.clone());
                state.puffs.push_back(Puff {
                    tick,
                    count,
                    seed: seed(),
                    trail,
                    place,
                    area: self.area,
                    angle,
                    speed,
                    life,
                });
            }
        };
        for tick in state.ticks - head_start..=state.ticks {
            state.owed += if self.rate > 0.0 { self.rate.min(1e9) * dt } else { 0.0 };
            add(tick, state.owed as u32, Some(trail));
            state.owed = state.owed.fract();
        }
        add(state.ticks, std::mem::take(&mut self.waiting), None);
        // A frame may be drawn as far back as the start of this tick.
        let now = state.ticks;
        state.puffs.retain(|puff| (now - puff.tick - 1) as f32 * dt < longest(&puff.life));
        state.ticks += 1;
    }
}

impl Bundle for Particles {}

impl fmt::Debug for Particles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Particles({} alive, {} a second)", self.count(), self.rate)
    }
}

pub(crate) fn systems(systems: &mut Systems) {
    systems.add(Emitters(EachNode::new::<Particles>(|cx, emitters| {
        emitters.iter().for_each(|&node| emit(cx, node))
    })));
}

#[derive(Clone, Debug, Describe)]
#[describe(unsaved)]
struct Emitters(EachNode);

impl System for Emitters {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        self.0.run(cx)
    }

    /// A warm stream is there in its first frame.
    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        let cold = cx.scene.read::<(NodeId, &Particles)>().filter(|(_, particles)| particles.warm);
        Vec::from_iter(cold.map(|(node, _)| node)).into_iter().for_each(|node| emit(cx, node));
        Ok(())
    }
}

fn emit(cx: &mut Context<'_>, node: NodeId) {
    let (place, jumped) = (cx.scene.world(node), cx.scene.has_jumped(node));
    let Some((place, particles)) = place.zip(cx.scene.get_mut::<Particles>(node)) else { return };
    particles.state.place.take_if(|_| jumped);
    particles.step(place, cx.time.dt, || cx.cosmetic_rng.next_u32());
    particles.state.stepped = cx.time.screen_tick + 1;
    if particles.despawn && particles.rate <= 0.0 && particles.state.puffs.is_empty() {
        cx.scene.despawn(node);
    }
}
