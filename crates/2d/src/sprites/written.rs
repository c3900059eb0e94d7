//! How sprites are written in saves and prefabs. The three kinds share the fields of a plain one.

use super::animation::Phase;
use super::{Animation, NineSlice, PlayDirection, Sheet, Sprite};
use footlight_core::Handle;
use footlight_draw::{Blend, Color, Filter, Image, Region};
use glam::Vec2;

#[derive(Default)]
pub(super) struct Look {
    image: Option<Handle<Image>>,
    sheet: Option<Handle<Sheet>>,
    name: Option<String>,
    frame: u32,
    region: Option<Region>,
    anchor: Option<Vec2>,
    /// By default, whether there is no `anchor`.
    use_pivot: Option<bool>,
    tint: Option<Color>,
    flip_x: bool,
    flip_y: bool,
    filter: Filter,
    blend: Blend,
}

#[derive(Default)]
pub(super) struct Still {
    look: Look,
}

pub(super) struct Moving {
    look: Look,
    clip: String,
    once: bool,
    speed: f32,
    direction: Option<PlayDirection>,
    phase: Phase,
    step: u64,
    elapsed: f64,
}

#[derive(Default)]
pub(super) struct Sliced {
    look: Look,
    size: Vec2,
    insets: Option<[u32; 4]>,
    tile_edges: bool,
    tile_middle: bool,
}

macro_rules! with_look {
    ($type:ident; $($own:ident),*) => {
        footlight_formats::short_form!($type = $type::default();
            image = look.image, sheet = look.sheet, name = look.name, $($own,)* frame = look.frame,
            region = look.region, anchor = look.anchor, use_pivot = look.use_pivot, tint = look.tint,
            flip_x = look.flip_x, flip_y = look.flip_y, filter = look.filter, blend = look.blend
        );
    };
}

with_look!(Still;);
with_look!(Moving; clip, once, speed, direction, phase, step, elapsed);
with_look!(Sliced; size, insets, tile_edges, tile_middle);

impl Default for Moving {
    fn default() -> Self {
        let (look, clip, once, direction, step, elapsed) = Default::default();
        Self { look, clip, once, speed: 1.0, direction, phase: Phase::Starting, step, elapsed }
    }
}

impl Look {
    fn of(sprite: Sprite) -> Self {
        let Sprite {
            frame, region, anchor, use_pivot, tint, flip_x, flip_y, filter, blend, ..
        } = sprite;
        let anchor = (!use_pivot || anchor != Vec2::splat(0.5)).then_some(anchor);
        Self {
            sheet: sprite.sheet().cloned(),
            name: sprite.name().map(str::to_owned),
            image: sprite.sheet().is_none().then_some(sprite.image),
            use_pivot: (use_pivot != anchor.is_none()).then_some(use_pivot),
            tint: (tint != Color::WHITE).then_some(tint),
            frame,
            region,
            anchor,
            flip_x,
            flip_y,
            filter,
            blend,
        }
    }

    fn sprite(self) -> Result<Sprite, &'static str> {
        let mut sprite = match (self.image, self.sheet, self.name) {
            (Some(image), None, None) => Sprite::new(image),
            (None, Some(sheet), None) => Sprite::from_sheet(sheet, 0),
            (None, Some(sheet), Some(name)) => Sprite::named(sheet, &name),
            _ => return Err("it needs an `image`, or else a `sheet` and perhaps a `name` in that"),
        };
        (sprite.frame, sprite.region) = (self.frame, self.region);
        sprite.use_pivot = self.use_pivot.unwrap_or(self.anchor.is_none());
        sprite.anchor = self.anchor.unwrap_or(sprite.anchor);
        let sprite = sprite.tint(self.tint.unwrap_or(Color::WHITE)).flip(self.flip_x, self.flip_y);
        Ok(sprite.filter(self.filter).blend(self.blend))
    }
}

impl From<Sprite> for Still {
    fn from(sprite: Sprite) -> Self {
        Self { look: Look::of(sprite) }
    }
}

#[doc(hidden)]
impl TryFrom<Still> for Sprite {
    type Error = &'static str;

    fn try_from(still: Still) -> Result<Self, Self::Error> {
        still.look.sprite()
    }
}

impl From<Animation> for Moving {
    fn from(mut animation: Animation) -> Self {
        animation.turn();
        let Animation { sprite, speed, direction, clip, once, phase, step, elapsed, .. } =
            animation;
        Self {
            look: Look::of(sprite),
            clip: clip.to_string(),
            once,
            speed,
            direction,
            phase,
            step,
            elapsed,
        }
    }
}

#[doc(hidden)]
impl TryFrom<Moving> for Animation {
    type Error = &'static str;

    fn try_from(moving: Moving) -> Result<Self, Self::Error> {
        let Moving { look, clip, once, speed, direction, phase, step, elapsed } = moving;
        if look.sheet.is_none() {
            return Err("it needs a `sheet`");
        }
        // No clip plays for so long, and the next step must not overflow.
        let step = step.min(1 << 62);
        Ok(Self {
            sprite: look.sprite()?,
            heading: direction.filter(|_| phase != Phase::Starting),
            speed,
            direction,
            clip: clip.into(),
            once,
            phase,
            step,
            elapsed,
        })
    }
}

impl From<NineSlice> for Sliced {
    fn from(NineSlice { sprite, size, insets, tile_edges, tile_middle }: NineSlice) -> Self {
        Self { look: Look::of(sprite), size, insets, tile_edges, tile_middle }
    }
}

#[doc(hidden)]
impl TryFrom<Sliced> for NineSlice {
    type Error = &'static str;

    fn try_from(sliced: Sliced) -> Result<Self, Self::Error> {
        let Sliced { look, size, insets, tile_edges, tile_middle } = sliced;
        Ok(Self { sprite: look.sprite()?, size, insets, tile_edges, tile_middle })
    }
}
