//! Coins, which the players collect together.

use super::hero::{place, touching};
use crate::{Tally, look};
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Coin;

pub fn spawn(cx: &mut Context, coin: &MapObject) -> Result {
    let picture = look::thing(cx, "coin");
    let parts = (picture, Collider::circle(7.0).offset(0.0, -8.0).sensor(), Coin);
    cx.scene.insert_all(coin.node, parts);
    cx.state.get_or_default::<Tally>().all_coins += 1;
    Ok(())
}

pub fn collect(cx: &mut Context) {
    for (_, coin) in touching::<Coin>(cx) {
        // Both heroes may have touched it on this tick.
        if cx.scene.remove::<Coin>(coin).is_none() {
            continue;
        }
        cx.state.get_or_default::<Tally>().coins += 1;
        cx.audio().play("sound/coin.ogg");

        let rise = Tween::move_by(vec2(0.0, -14.0), 0.25).ease(Ease::OutQuad);
        cx.scene.insert(coin, rise.with(Tween::fade_to(0.0, 0.25).ease(Ease::InQuad)).despawn());
        let sparkles = Particles::burst(10)
            .area(Area::Ring(3.0))
            .speed(30.0..70.0)
            .drag(5.0)
            .life(0.3..0.5)
            .colors([look::WHITE, look::SPARKLE, look::GOLD])
            .sizes([2.0, 2.0, 0.0]);
        let middle = place(cx.scene, coin) - vec2(0.0, 8.0);
        cx.scene.spawn(Node::new("sparkles").position(middle).z(3.0), sparkles);
    }
}
