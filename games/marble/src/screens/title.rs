//! The ready-made menu, over the course.

use super::{best_time, options, start};
use crate::course::{self, Greeter};
use crate::tally::time_text;
use footlight::prelude::*;
use ready_made::{Action, Menu};

/// The first screen.
#[derive(Clone, Debug, Describe)]
pub struct Title(Menu);

impl Title {
    /// The title screen.
    pub fn new() -> Self {
        let menu = Menu::new("Marble").item(tr("ui-play"), Action::call(start));
        Self(
            menu.item(tr("ui-options"), Action::open(options()))
                .item(tr("ui-quit"), Action::quit()),
        )
    }
}

impl Default for Title {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen for Title {
    fn assets(&self, group: &mut Group) {
        course::add_assets(group);
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(course::follow_shadow_setting);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        course::spawn(cx)?;
        for animation in cx.scene.query::<&mut Animation3>().with::<Greeter>() {
            animation.play("wave");
        }
        let (camera, sky) = course::camera();
        let orbit = Orbit::new(vec3(-0.8, 3.2, -3.0), 13.0).angles(-0.12, 0.02);
        let sway = Tween::to(|orbit: &mut Orbit| &mut orbit.yaw, 0.3, 14.0).ease(Ease::InOutSine);
        cx.scene.spawn(Node::new("camera"), (camera, sky, orbit, sway.yoyo().forever()));
        cx.audio().play_music("sound/music.ogg", 0.5);

        cx.state.insert(cx.assets.load::<Theme>("title.ron"));
        let best = best_time(cx).map(|best| format!("Best time {}", time_text(best)));
        self.0 = self.0.clone().caption(best.unwrap_or("Roll it home".to_owned()));
        self.0.init(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.0.update(cx)
    }
}
