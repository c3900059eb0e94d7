//! Sprites, their sheets and their animation.

mod animation;
mod cut;
mod found;
mod nine_slice;
mod reel;
mod sheet;
mod sheet_file;
mod sprite;
mod stamps;
mod tiled_sprite;
mod written;

pub use animation::{Animation, FrameReached};
pub use footlight_formats::sheet::{
    AnimationClip, PlayDirection, SheetFrame, SheetSlice, SliceKey,
};
pub use nine_slice::NineSlice;
pub use sheet::Sheet;
pub use sprite::Sprite;
pub use tiled_sprite::TiledSprite;

/// Gives a component that has a `sprite` the builders of that sprite's looks.
macro_rules! sprite_builders {
    () => {
        /// This with another [`anchor`](crate::Sprite#structfield.anchor), in place of any pivot.
        pub fn anchor(self, x: f32, y: f32) -> Self {
            Self { sprite: self.sprite.anchor(x, y), ..self }
        }

        /// This with another [`tint`](crate::Sprite#structfield.tint).
        pub fn tint(self, tint: footlight_draw::Color) -> Self {
            Self { sprite: self.sprite.tint(tint), ..self }
        }

        /// This, mirrored or not along each axis.
        pub fn flip(self, flip_x: bool, flip_y: bool) -> Self {
            Self { sprite: self.sprite.flip(flip_x, flip_y), ..self }
        }

        /// This with another [`filter`](crate::Sprite#structfield.filter).
        pub fn filter(self, filter: footlight_draw::Filter) -> Self {
            Self { sprite: self.sprite.filter(filter), ..self }
        }

        /// This with another [`blend`](crate::Sprite#structfield.blend).
        pub fn blend(self, blend: footlight_draw::Blend) -> Self {
            Self { sprite: self.sprite.blend(blend), ..self }
        }
    };
}
use sprite_builders;
