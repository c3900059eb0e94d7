//! A camera for each hero. Two share the window side by side.

use super::hero::Hero;
use footlight::prelude::*;

/// How far in front of its hero a camera looks.
const LEAD: f32 = 28.0;

pub fn spawn(cx: &mut Context, hero: NodeId, player: usize, players: usize, bounds: Rect) {
    let share = 1.0 / players as f32;
    let viewport = Rect::new(player as f32 * share, 0.0, share, 1.0);
    let camera = Camera::new().bounds(bounds).viewport(viewport);
    let follow = Follow::new(hero).offset(LEAD, -20.0).dead_zone(16.0, 56.0).lag(0.12);
    cx.scene.spawn(Node::new("camera"), (camera, follow));
}

/// Eases each camera over to the side that its hero faces.
pub fn look_ahead(cx: &mut Context) {
    let heroes: Vec<_> =
        cx.scene.read::<(NodeId, &Hero)>().map(|(node, hero)| (node, hero.facing)).collect();
    for follow in cx.scene.query::<&mut Follow>() {
        for (_, facing) in heroes.iter().filter(|(node, _)| *node == follow.target) {
            follow.offset.x += (facing * LEAD - follow.offset.x) * 1.5 * cx.time.dt;
        }
    }
}

pub fn shake(scene: &mut Scene, hero: NodeId) {
    for (camera, follow) in scene.query::<(&mut Camera, &Follow)>() {
        if follow.target == hero {
            camera.shake(3.0, 0.3);
        }
    }
}
