//! What a level's `theme` field stands for: its sky, and what drifts in its air.

use crate::look;
use footlight::prelude::*;

/// Spawns the three pictures of `theme` behind everything else. They scroll sideways only.
pub fn spawn_sky(cx: &mut Context, theme: &str) {
    for (layer, rate) in [("sky", 0.0), ("far", 0.15), ("near", 0.35)] {
        let picture = TiledSprite::new(cx.assets.load(&format!("{theme}_{layer}.png"))).endless_x();
        cx.scene.spawn(Node::new(layer).z(-10.0), (picture, Parallax::new(rate, 0.0)));
    }
}

/// Fills `area` with petals, glimmers or falling leaves.
pub fn spawn_air(cx: &mut Context, theme: &str, area: Rect) {
    let size = area.size();
    let motes = Particles::stream(size.x * size.y / 16_000.0)
        .area(Area::Rect(size.x, size.y))
        .life(3.0..6.0)
        .sizes([0.0, 2.0, 2.0, 1.5, 0.0]);
    let motes = match theme {
        "cave" => motes.speed(2.0..7.0).gravity(0.0, -2.0).colors([look::TEAL]).blend(Blend::Add),
        "dusk" => {
            motes.aim(2.4, 0.8).speed(10.0..24.0).spin(-3.0..3.0).colors([look::GOLD, look::RED])
        }
        _ => motes
            .aim(2.8, 0.6)
            .speed(12.0..28.0)
            .spin(-3.0..3.0)
            .colors([look::WHITE, look::SPARKLE]),
    };
    cx.scene.spawn(Node::new("air").position(area.center()).z(3.0), motes.warm());
}
