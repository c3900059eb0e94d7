//! The default styles, which are made from a theme's colours and measures.

use super::Palette;
use super::style::State::{Disabled, Focus, Hover, On, Pressed};
use super::style::Style;
use footlight_draw::Color;
use glam::Vec2;

macro_rules! style {
    ($($name:ident: $value:expr),* $(,)?) => { Style { $($name: Some($value),)* ..Style::default() } };
}

/// What every widget and part starts from.
pub(super) fn base(palette: &Palette) -> Style {
    let Palette { colors, radius, border, .. } = *palette;
    style!(color: colors.text, radius: radius, border: border).when(Disabled, style!(opacity: 0.4))
}

pub(super) fn named(palette: &Palette, name: &str) -> Option<Style> {
    let Palette { colors: c, size, radius, pixel, spacing, .. } = *palette;
    let (clear, round) = (Color::TRANSPARENT, if pixel { radius } else { 4.0 * size });
    let pad = |x: f32, y: f32| Vec2::new(x, y) * size;
    let shade = |alpha: f32| Color::BLACK.with_alpha(alpha);
    // A pixel font is sharp only at whole multiples of its size.
    let text = |times: f32| if pixel { size * times.round() } else { (size * times).round() };
    let setting = || {
        style!(padding: pad(0.6, 0.33))
            .when(Hover, style!(fill: c.control.with_alpha(0.5)))
            .when(Focus, style!(fill: c.control, ring: c.accent))
    };
    let panel = || {
        let radius = if pixel { radius } else { radius * 1.8 };
        style!(fill: c.panel, edge: c.edge, shadow: shade(0.45), radius: radius, padding: pad(0.9, 0.9))
            .when(Disabled, style!(opacity: 1.0))
    };
    Some(match name {
        "box" | "modal" | "label" | "picture" | "tabs" | "scroll" => Style::default(),
        "panel" => panel(),
        "screen" => style!(fill: c.screen, edge: clear, shadow: clear, radius: 0.0),
        "button" => {
            style!(fill: c.control, edge: c.edge, shadow: shade(0.3), padding: pad(1.1, 0.4))
                .when(Hover, style!(lighten: 0.05))
                .when(Focus, style!(lighten: 0.08, ring: c.accent))
                .when(Pressed, style!(lighten: -0.2, shadow: clear))
                .when(Disabled, style!(shadow: clear))
        }
        "primary" => style!(fill: c.accent, color: c.on_accent, edge: clear)
            .when(Focus, style!(lighten: 0.15, ring: c.text)),
        "flat" => style!(fill: clear, edge: clear, shadow: clear)
            .when(Hover, style!(fill: c.control))
            .when(Focus, style!(fill: c.control)),
        "toggle" | "slider" | "choice" => setting(),
        "field" => style!(fill: c.well, edge: c.edge, padding: pad(0.6, 0.4))
            .when(Hover, style!(lighten: 0.02))
            .when(Focus, style!(ring: c.accent)),
        "progress" => style!(fill: c.well, edge: c.edge, radius: round),
        "track" => style!(fill: c.well, edge: c.edge, radius: round),
        "fill" => style!(fill: c.accent, radius: round),
        "knob" => style!(fill: c.text, shadow: shade(0.35), radius: round),
        "scrollbar" => style!(fill: c.muted.with_alpha(0.4), radius: round)
            .when(Hover, style!(fill: c.muted.with_alpha(0.6)))
            .when(Focus, style!(fill: c.accent))
            .when(Pressed, style!(fill: c.muted)),
        "list" => {
            style!(fill: c.well, edge: c.edge, padding: Vec2::splat(palette.ring().max(spacing / 2.0)))
        }
        "row" => style!(padding: pad(0.55, 0.0), radius: if pixel { radius } else { radius * 0.7 })
            .when(On, style!(fill: c.control))
            .when(Focus, style!(ring: c.accent))
            .when(Pressed, style!(lighten: -0.2)),
        "tab" => style!(color: c.muted, padding: pad(0.6, 0.35))
            .when(Hover, style!(color: c.text))
            .when(On, style!(fill: c.control, color: c.accent))
            .when(Focus, style!(ring: c.accent)),
        "tooltip" => {
            style!(fill: c.text, color: c.panel, shadow: shade(0.4), size: text(0.85), padding: pad(0.55, 0.3))
        }
        "key" => style!(padding: pad(0.3, 0.22), shadow: clear),
        "title" => style!(size: text(2.4), color: c.accent),
        "heading" => style!(size: text(1.35), color: if pixel { c.accent } else { c.text }),
        "notice" => style!(size: text(0.85), fill: c.panel, padding: pad(0.55, 0.3)),
        "caption" => style!(size: text(0.85), color: c.muted),
        "error" => style!(size: text(0.85), color: c.danger),
        _ => return None,
    })
}
