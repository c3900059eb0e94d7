//! Beetles, which bite unless they are landed on. One walks to its `to` and back, over level ground.

use super::feedback::{Deed, Did};
use super::harm;
use super::hero::touching;
use super::level::{standing_box, trip};
use super::movement::Legs;
use crate::look;
use footlight::prelude::*;

const SPEED: f32 = 24.0;

/// The ends of its walk.
#[derive(Clone, Debug, Describe)]
struct Beetle {
    left: f32,
    right: f32,
}

pub fn spawn(cx: &mut Context, beetle: &MapObject) -> Result {
    let (from, way) = (beetle.position.x, trip(beetle)?.x);
    let picture = look::thing(cx, "beetle");
    let parts = (
        picture,
        standing_box(12.0, 11.0).sensor(),
        Body::kinematic().velocity(SPEED * way.signum(), 0.0),
    );
    cx.scene.insert_all(beetle.node, parts);
    cx.scene
        .insert(beetle.node, Beetle { left: from.min(from + way), right: from.max(from + way) });
    Ok(())
}

pub fn turn(cx: &mut Context) {
    for (beetle, at, body, picture) in
        cx.scene.query::<(&Beetle, &Transform, &mut Body, &mut Animation)>()
    {
        if at.position.x <= beetle.left {
            body.velocity.x = SPEED;
        } else if at.position.x >= beetle.right {
            body.velocity.x = -SPEED;
        }
        picture.sprite.flip_x = body.velocity.x < 0.0;
    }
}

pub fn fight(cx: &mut Context) {
    for (hero, beetle) in touching::<Beetle>(cx) {
        match cx.scene.query_one::<(&mut Legs, &mut Character)>(hero) {
            Some((legs, body)) if body.velocity.y > 0.0 => {
                legs.jump(body, 320.0);
                cx.events.send(Did(hero, Deed::Stomp));
                flatten(cx.scene, beetle);
            }
            _ => harm::tumble(cx, hero),
        }
    }
}

fn flatten(scene: &mut Scene, beetle: NodeId) {
    scene.remove::<Beetle>(beetle);
    scene.remove::<Body>(beetle);
    scene.insert(beetle, Tween::wait(0.5).then(Tween::fade_to(0.0, 0.3)).despawn());
    if let Some(picture) = scene.get_mut::<Animation>(beetle) {
        picture.play("beetle_flat");
    }
}
