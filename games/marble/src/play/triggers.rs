//! What happens where the marble passes: gems, checkpoints and the goal.

use super::marble::Marble;
use crate::{Tally, course};
use footlight::prelude::*;

const REACHED: Color = Color::hex(0x3fc463);

#[derive(Clone, Copy, Debug, Describe)]
enum Trigger {
    Gem,
    Checkpoint,
    Goal,
}

/// Gives the course's markers their sensors.
pub fn arm(cx: &mut Context) {
    for (name, trigger, shape) in [
        ("gem", Trigger::Gem, Collider3::ball(0.45)),
        ("checkpoint", Trigger::Checkpoint, Collider3::cuboid(4.0, 2.0, 1.0)),
        ("goal", Trigger::Goal, Collider3::cuboid(12.0, 4.0, 0.4)),
    ] {
        for node in course::named(cx.scene, name) {
            cx.scene.insert(node, trigger);
            cx.scene.insert(node, shape.clone().sensor());
        }
    }
    cx.state.get_or_default::<Tally>().all_gems = cx.scene.find_all("gem").count();
}

pub fn touch(cx: &mut Context) {
    let contacts = cx.events.read::<Contact3>().filter(|contact| contact.began);
    for (marble, node) in
        Vec::from_iter(contacts.filter_map(|it| it.between::<Marble, Trigger>(cx.scene)))
    {
        let (Some(trigger), Some(at)) = (cx.scene.remove(node), cx.scene.world3(node)) else {
            continue;
        };
        cx.scene.remove::<Collider3>(node);
        let tally = cx.state.get_or_default::<Tally>();
        let sound = match trigger {
            Trigger::Gem => {
                tally.gems += 1;
                let rise = Tween::move_by3(Vec3::Y * 1.6, 0.35).ease(Ease::OutCubic);
                let shrink = Tween::scale_to3(Vec3::ZERO, 0.35).ease(Ease::InCubic);
                cx.scene.insert(node, rise.with(shrink).despawn());
                "sound/gem.ogg"
            }
            Trigger::Checkpoint => {
                cx.scene.insert(marble, Marble { home: at.position });
                let flag = cx.scene.find_child(node, "pole/flag");
                flag.and_then(|flag| cx.scene.get_mut::<Solid>(flag))
                    .into_iter()
                    .for_each(|it| it.tint = REACHED);
                "sound/checkpoint.ogg"
            }
            Trigger::Goal => {
                tally.finished = true;
                "sound/finish.ogg"
            }
        };
        cx.audio().play(sound);
    }
}
