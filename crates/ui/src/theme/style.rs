//! Styles, and what they come to in a widget's present state.

use footlight_2d::NineSlice;
use footlight_core::Handle;
use footlight_draw::Color;
use footlight_text::Font;
use glam::Vec2;
use std::sync::Arc;

pub(crate) type Skin = Arc<NineSlice>;

/// In the order in which they lie over each other.
#[derive(Clone, Copy)]
pub(crate) enum State {
    Hover,
    Focus,
    On,
    Pressed,
    Disabled,
}

/// How far a widget is into each [`State`], from 0 to 1.
pub(crate) type Weights = [f32; 5];

trait Mix: Copy {
    fn mix(self, other: Self, t: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }
}

impl Mix for Vec2 {
    fn mix(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }
}

/// What is clear has no hue to fade through.
impl Mix for Color {
    fn mix(self, other: Self, t: f32) -> Self {
        let seen = |color: Self, instead: Self| {
            if color.a == 0 { Self { a: 0, ..instead } } else { color }
        };
        seen(self, other).lerp(seen(other, self), t)
    }
}

macro_rules! styles {
    ($($name:ident: $type:ty = $plain:expr,)*) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Style {
            $(pub $name: Option<$type>,)*
            pub size: Option<f32>,
            pub padding: Option<Vec2>,
            pub font: Option<Handle<Font>>,
            pub skin: Option<Skin>,
            pub states: [Option<Box<Style>>; 5],
        }

        /// A style at one moment.
        #[derive(Clone)]
        pub(crate) struct Look {
            $(pub $name: $type,)*
            /// Each is drawn over the last, at its opacity.
            pub skins: [Option<(Skin, f32)>; 2],
        }

        impl Style {
            /// Takes all that `over` has.
            pub fn merge(&mut self, over: &Self) {
                if over.skin.is_some() {
                    // The box's own line and shadow would not fit the skin's shape.
                    (self.edge, self.shadow) = (None, None);
                } else if over.fill.is_some() {
                    self.skin = None;
                }
                $(self.$name = over.$name.or(self.$name);)*
                (self.size, self.padding) = (over.size.or(self.size), over.padding.or(self.padding));
                self.font = over.font.clone().or(self.font.take());
                self.skin = over.skin.clone().or(self.skin.take());
                for (own, over) in self.states.iter_mut().zip(&over.states) {
                    over.iter().for_each(|over| own.get_or_insert_default().merge(over));
                }
            }

            pub fn look(&self, weights: Weights) -> Look {
                let skins = [self.skin.clone().map(|skin| (skin, 1.0)), None];
                let mut look = Look { $($name: self.$name.unwrap_or($plain),)* skins };
                for (state, weight) in self.states.iter().zip(weights) {
                    let Some(state) = state.as_ref().filter(|_| weight > 0.0) else { continue };
                    let t = weight * weight * (3.0 - 2.0 * weight);
                    $(look.$name = state.$name.map_or(look.$name, |to| look.$name.mix(to, t));)*
                    match state.skin.clone() {
                        Some(skin) if t < 1.0 => look.skins[1] = Some((skin, t)),
                        Some(skin) => look.skins = [Some((skin, 1.0)), None],
                        None => {}
                    }
                }
                look
            }
        }
    };
}

styles! {
    fill: Color = Color::TRANSPARENT,
    edge: Color = Color::TRANSPARENT,
    ring: Color = Color::TRANSPARENT,
    shadow: Color = Color::TRANSPARENT,
    color: Color = Color::WHITE,
    outline: Color = Color::TRANSPARENT,
    border: f32 = 0.0,
    radius: f32 = 0.0,
    lighten: f32 = 0.0,
    opacity: f32 = 1.0,
    scale: f32 = 1.0,
    offset: Vec2 = Vec2::ZERO,
}

impl Style {
    /// This, with `style` for `state`.
    pub fn when(mut self, state: State, style: Self) -> Self {
        self.states[state as usize].get_or_insert_default().merge(&style);
        self
    }
}

impl Look {
    /// `color` at this look's opacity.
    pub fn faded(&self, color: Color) -> Color {
        Color { a: (f32::from(color.a) * self.opacity.min(1.0) + 0.5) as u8, ..color }
    }

    /// `color`, lightened or darkened.
    pub fn lit(&self, color: Color) -> Color {
        let toward = if self.lighten < 0.0 { Color::BLACK } else { Color::WHITE };
        self.faded(color.lerp(Color { a: color.a, ..toward }, self.lighten.abs().min(1.0)))
    }
}
