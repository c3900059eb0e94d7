//! The sounds of rolling and of knocks.

use super::marble::{Marble, RADIUS};
use footlight::prelude::*;

#[derive(Clone, Debug, Default, Describe)]
pub struct Noises {
    rolling: Option<VoiceId>,
}

impl System for Noises {
    fn run(&mut self, cx: &mut Context) -> Result {
        let (node, &Transform3 { position, .. }, &body, _) =
            cx.scene.single::<(NodeId, &Transform3, &Body3, &Marble)>()?;
        let (below, floors) = (position - Vec3::Y * RADIUS * 1.3, Targets::SOLIDS.except(node));
        let floor = cx.physics3().cast_ray(position, below, floors);
        let pace = floor.map_or(0.0, |_| (body.angular_velocity.length() * RADIUS / 8.0).min(1.0));
        let start = || cx.audio().play("sound/roll.ogg").looping(true).volume(0.0).id();
        let voice = *self.rolling.get_or_insert_with(start);
        cx.audio().voice(voice).fade_to(pace * 0.8, 0.05).pitch(0.7 + pace);

        let knocks = cx.events.read::<Contact3>().filter_map(|contact| contact.seen_from(node));
        if let Some(knock) =
            knocks.max_by(|a, b| a.strength.total_cmp(&b.strength)).filter(|it| it.strength > 1.5)
        {
            let force = (knock.strength / 8.0).min(1.0);
            cx.audio().play("sound/bump.ogg").at3(knock.point).volume(force);
            cx.rumble.play(0, force * 0.6, 0.08);
        }
        Ok(())
    }
}
