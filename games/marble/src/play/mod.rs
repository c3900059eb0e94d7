//! The screen on which the course is played.

mod marble;
mod noises;
mod triggers;

use crate::course::{self, Greeter};
use crate::{Finish, Hud, Tally, screens, tally};
use footlight::prelude::*;
use marble::Marble;

/// One run, from the start.
#[derive(Clone, Copy, Debug, Default, Describe)]
pub struct Play {
    is_over: bool,
}

impl Screen for Play {
    fn assets(&self, group: &mut Group) {
        course::add_assets(group);
    }

    fn systems(&self, systems: &mut Systems) {
        systems
            .add(tally::keep_time)
            .add(marble::roll)
            .add(marble::rescue)
            .add(triggers::touch)
            .add(noises::Noises::default())
            .add(greet)
            .add(course::follow_shadow_setting);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let course = course::spawn(cx)?;
        cx.scene.insert(cx.scene.model_node(course, "track")?, Collider3::meshes().friction(1.0));
        for machine in Vec::from_iter(cx.scene.children(cx.scene.model_node(course, "machines")?)) {
            cx.scene.insert(machine, Body3::kinematic());
            cx.scene.insert(machine, Collider3::meshes().friction(1.0));
            cx.audio().play("sound/whirr.ogg").looping(true).follow(machine).volume(0.25);
        }
        cx.physics3().gravity.y = -16.0;
        triggers::arm(cx);

        let start = cx.scene.world3(cx.scene.model_node(course, "start")?);
        let marble = marble::spawn(cx, start.map_or(Vec3::ZERO, |start| start.position));
        let (camera, sky) = course::camera();
        let follow = Follow3::new(marble).offset(0.0, 4.2, 6.8).aim(0.0, 0.6, -1.5).lag(0.15);
        cx.scene.spawn(Node::new("camera"), (camera, sky, follow, Listener::new(26.0)));
        cx.audio().play_music("sound/music.ogg", 0.5);
        cx.screens.push(Hud::default());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let tally = *cx.state.get_or_default::<Tally>();
        if tally.finished && !std::mem::replace(&mut self.is_over, true) {
            cx.screens.push(Finish::new(tally));
        } else if cx.input.pressed("pause") {
            cx.screens.push(screens::pause());
        }
        Ok(())
    }

    fn pause(&mut self, cx: &mut Context, why: Paused) -> Result {
        if why == Paused::Unfocused && !self.is_over {
            cx.screens.push(screens::pause());
        }
        Ok(())
    }
}

/// The robots wave when the marble is near, and dance when it is home.
fn greet(cx: &mut Context) -> Result {
    let marble = cx.scene.read::<WorldTransform3>().with::<Marble>().single()?.position;
    let finished = cx.state.get_or_default::<Tally>().finished;
    for (at, robot) in cx.scene.query::<(WorldTransform3, &mut Animation3)>().with::<Greeter>() {
        let waiting = if at.position.distance(marble) < 16.0 { "wave" } else { "idle" };
        robot.play(if finished { "dance" } else { waiting });
    }
    Ok(())
}
