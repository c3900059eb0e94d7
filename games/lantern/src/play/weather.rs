//! The summit's dangers: gusts of wind, and thorns of ice to be blown onto.

use super::body::{self, Body, DRAG};
use super::combat::Blow;
use super::{effects, hero};
use crate::look;
use footlight::prelude::*;

const CALM_SECONDS: f32 = 4.5;
const GUST_SECONDS: f32 = 2.5;

/// It is on the node of the snow, which shows which way it blows.
#[derive(Clone, Debug, Describe)]
struct Wind {
    /// In pixels a second. Each gust comes from the other side.
    speed: f32,
    gusting: bool,
    change: Timer,
}

pub fn spawn(cx: &mut Context, camera: NodeId, speed: f32) {
    let colors = [look::MOON.with_alpha(0.0), look::MOON, look::MOON, look::MOON.with_alpha(0.0)];
    let snow = Particles::stream(260.0).area(Area::Rect(720.0, 400.0)).life(1.0..2.0);
    let snow = snow.aim(1.6, 0.4).speed(15.0..35.0).colors(colors).sizes([1.0]).warm();
    let wind = Wind { speed, gusting: false, change: Timer::once(CALM_SECONDS) };
    cx.scene.spawn(Node::new("snow").child_of(camera).z(effects::OVERHEAD), (snow, wind));
}

pub fn blow(cx: &mut Context) {
    let Some((wind, snow)) = cx.scene.query::<(&mut Wind, &mut Particles)>().next() else { return };
    let changed = wind.change.tick(cx.time);
    if changed && wind.gusting {
        *wind = Wind { speed: -wind.speed, gusting: false, change: Timer::once(CALM_SECONDS) };
        (snow.direction, snow.speed) = (1.6, 15.0..35.0);
    } else if changed {
        *wind = Wind { gusting: true, change: Timer::once(GUST_SECONDS), ..*wind };
        (snow.direction, snow.speed) = (1.6 - 1.4 * wind.speed.signum(), 110.0..190.0);
        cx.commands.play("sound/gust.ogg");
    }
    if !wind.gusting {
        return;
    }
    // It rises gently, so that the snow gives a warning.
    let push = wind.speed * (wind.change.progress() * 2.5).min(1.0) * DRAG * cx.time.dt;
    for body in cx.scene.query::<&mut Body>().with::<hero::Hero>() {
        body.shove.x += push;
    }
}

pub fn prick(cx: &mut Context) {
    let (Some((target, feet)), Some(decor)) =
        (hero::find(cx.scene), body::layer(cx.scene, "decor"))
    else {
        return;
    };
    let from = decor.layout().cell_rect(decor.cell_at(feet)).center();
    if body::is_class(&decor, feet, "thorns") && from.distance(feet) < 7.0 {
        cx.events.send(Blow { target, from });
    }
}
