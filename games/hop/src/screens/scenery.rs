//! A corner of a level, as the background of a screen.

use crate::look::VIEW;
use crate::play::PROJECT;
use crate::theme;
use footlight::prelude::*;

/// Shows the bottom of the level `name`, from `left` pixels into it. The screen's `assets` must
/// name the project.
pub fn spawn(cx: &mut Context, name: &str, left: f32) -> Result {
    let project = cx.assets.load::<Map>(PROJECT);
    let loaded = project.get()?;
    let level = loaded.level(name)?;
    let corner = vec2(level.bounds.min.x + left, level.bounds.max.y - VIEW.y);
    let root = Node::new("scenery").position(-corner).z(-1.0);
    MapSpawner::new(project.clone()).level(name).spawn(cx, root)?;

    let theme: String = level.properties.get("theme")?;
    theme::spawn_sky(cx, &theme);
    theme::spawn_air(cx, &theme, Rect::centered(VIEW / 2.0, VIEW * 1.4));
    Ok(())
}
