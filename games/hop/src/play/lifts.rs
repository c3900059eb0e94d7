//! Lifts. One goes to its `to` in `seconds`, and back in as many. All start together, so two with
//! the same `seconds` can be made to meet.

use super::level::{standing_box, trip};
use footlight::prelude::*;

/// The seconds of rest on arriving at an end, and again before leaving it.
const REST: f32 = 0.25;

pub fn spawn(cx: &mut Context, lift: &MapObject) -> Result {
    let ride = Tween::move_by(trip(lift)?, lift.get("seconds")?).ease(Ease::InOutSine);
    let ride = Tween::wait(REST).then(ride).then(Tween::wait(REST));
    let parts = (
        ride.yoyo().forever(),
        Sprite::new(cx.assets.load("lift.png")).anchor(0.5, 1.0),
        standing_box(48.0, 8.0).one_way(),
        Body::kinematic(),
    );
    cx.scene.insert_all(lift.node, parts);
    Ok(())
}
