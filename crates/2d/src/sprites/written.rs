//! How sprites are written in saves and prefabs. The three kinds share the fields of a plain one.

use super::animation::Phase;
use super::{Animation, NineSlice, PlayDirection, Sheet, Sprite};
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Image, Region};
use glam::Vec2;

macro_rules! with_look {
    ($type:ident { $($own:ident: $kind:ty = $usual:expr,)* }) => {
        #[derive(Describe)]
        #[describe(short = Self::plain())]
        pub(super) struct $type {
            image: Option<Handle<Image>>,
            sheet: Option<Handle<Sheet>>,
            name: Option<String>,
            $($own: $kind,)*
            frame: u32,
            region: Option<Region>,
            anchor: Option<Vec2>,
            /// By default, whether there is no `anchor`.
            use_pivot: Option<bool>,
            tint: Color,
            flip_x: bool,
            flip_y: bool,
            filter: Filter,
            blend: Blend,
        }

        impl $type {
            fn plain() -> Self {
                let (image, sheet, name, frame, region, anchor, use_pivot, flip_x, flip_y, filter, blend) = Default::default();
                let tint = Color::WHITE;
                Self { image, sheet, name, $($own: $usual,)* frame, region, anchor, use_pivot, tint, flip_x, flip_y, filter, blend }
            }

            /// With its own fields at their defaults.
            fn of(sprite: &Sprite) -> Self {
                let &Sprite { frame, region, anchor, use_pivot, tint, flip_x, flip_y, filter, blend, .. } = sprite;
                let anchor = (!use_pivot || anchor != Vec2::splat(0.5)).then_some(anchor);
                let (sheet, name) = (sprite.sheet().cloned(), sprite.name().map(str::to_owned));
                let image = sheet.is_none().then(|| sprite.image.clone());
                let use_pivot = (use_pivot != anchor.is_none()).then_some(use_pivot);
                Self { image, sheet, name, $($own: $usual,)* frame, region, anchor, use_pivot, tint, flip_x, flip_y, filter, blend }
            }

            fn sprite(&mut self) -> Result<Sprite, &'static str> {
                let mut sprite = bare(self.image.take(), self.sheet.take(), self.name.take())?;
                (sprite.frame, sprite.region) = (self.frame, self.region);
                sprite.use_pivot = self.use_pivot.unwrap_or(self.anchor.is_none());
                sprite.anchor = self.anchor.unwrap_or(sprite.anchor);
                Ok(sprite.tint(self.tint).flip(self.flip_x, self.flip_y).filter(self.filter).blend(self.blend))
            }
        }
    };
}

with_look!(Still {});
with_look!(Moving {
    clip: String = String::new(),
    once: bool = false,
    speed: f32 = 1.0,
    direction: Option<PlayDirection> = None,
    phase: Phase = Phase::Starting,
    step: u64 = 0,
    elapsed: f64 = 0.0,
    // The direction that it had, while it has yet to take up the new one.
    heading: Option<Option<PlayDirection>> = None,
});
with_look!(Sliced {
    size: Vec2 = Vec2::ZERO,
    insets: Option<[u32; 4]> = None,
    tile_edges: bool = false,
    tile_middle: bool = false,
});

fn bare(
    image: Option<Handle<Image>>,
    sheet: Option<Handle<Sheet>>,
    name: Option<String>,
) -> Result<Sprite, &'static str> {
    match (image, sheet, name) {
        (Some(image), None, None) => Ok(Sprite::new(image)),
        (None, Some(sheet), None) => Ok(Sprite::from_sheet(sheet, 0)),
        (None, Some(sheet), Some(name)) => Ok(Sprite::named(sheet, &name)),
        _ => Err("it needs an `image`, or else a `sheet` and perhaps a `name` in that"),
    }
}

impl From<&Sprite> for Still {
    fn from(sprite: &Sprite) -> Self {
        Self::of(sprite)
    }
}

#[doc(hidden)]
impl TryFrom<Still> for Sprite {
    type Error = &'static str;

    fn try_from(mut still: Still) -> Result<Self, Self::Error> {
        still.sprite()
    }
}

fn usual_heading(direction: Option<PlayDirection>, phase: Phase) -> Option<PlayDirection> {
    direction.filter(|_| phase != Phase::Starting)
}

impl From<&Animation> for Moving {
    fn from(animation: &Animation) -> Self {
        let &Animation {
            ref sprite,
            speed,
            direction,
            ref clip,
            once,
            phase,
            step,
            heading,
            elapsed,
        } = animation;
        let heading = (heading != usual_heading(direction, phase)).then_some(heading);
        Self {
            clip: clip.to_string(),
            once,
            speed,
            direction,
            phase,
            step,
            elapsed,
            heading,
            ..Self::of(sprite)
        }
    }
}

#[doc(hidden)]
impl TryFrom<Moving> for Animation {
    type Error = &'static str;

    fn try_from(mut moving: Moving) -> Result<Self, Self::Error> {
        if moving.sheet.is_none() {
            return Err("it needs a `sheet`");
        }
        let sprite = moving.sprite()?;
        let Moving { clip, once, speed, direction, phase, step, elapsed, heading, .. } = moving;
        // No clip plays for so long, and the next step must not overflow.
        let (step, heading) =
            (step.min(1 << 62), heading.unwrap_or(usual_heading(direction, phase)));
        Ok(Self {
            sprite,
            heading,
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

impl From<&NineSlice> for Sliced {
    fn from(&NineSlice { ref sprite, size, insets, tile_edges, tile_middle }: &NineSlice) -> Self {
        Self { size, insets, tile_edges, tile_middle, ..Self::of(sprite) }
    }
}

#[doc(hidden)]
impl TryFrom<Sliced> for NineSlice {
    type Error = &'static str;

    fn try_from(mut sliced: Sliced) -> Result<Self, Self::Error> {
        let Sliced { size, insets, tile_edges, tile_middle, .. } = sliced;
        Ok(Self { sprite: sliced.sprite()?, size, insets, tile_edges, tile_middle })
    }
}
