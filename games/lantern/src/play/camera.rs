//! The camera, which keeps the hero in the middle and the edge of the map out of sight.

use crate::look;
use footlight::prelude::*;

#[derive(Clone, Debug)]
struct Follow {
    target: NodeId,
    /// Where the middle of the view may be.
    room: Rect,
}

pub fn spawn(cx: &mut Context, target: NodeId, map: Rect) {
    let room = Rect::centered(map.center(), (map.size() - look::VIEW).max(Vec2::ZERO));
    cx.scene.spawn(Node::new("camera"), (Camera::new(), Follow { target, room }));
    follow(cx);
}

pub fn follow(cx: &mut Context) {
    let Some((camera, Follow { target, room })) =
        cx.scene.read::<(NodeId, &Follow)>().next().map(|(id, f)| (id, f.clone()))
    else {
        return;
    };
    if let Some((camera, target)) =
        cx.scene.query_pair::<&mut Transform, &Transform>(camera, target)
    {
        camera.position = target.position.clamp(room.min, room.max);
    }
}
