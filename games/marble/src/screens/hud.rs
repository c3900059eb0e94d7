//! What is shown over the course.

use crate::course::COURSE;
use crate::tally::time_text;
use crate::{Play, Tally};
use footlight::prelude::*;

/// The stopwatch, the gems, and until the first push a hint.
#[derive(Clone, Debug, Default, Describe)]
pub struct Hud {
    hint: NodeId,
}

impl Screen for Hud {
    fn blocks(&self) -> Blocks {
        Blocks::NONE
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(ready_made::QuickSave::new());
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let badge = |x, y| (Panel, Class("badge"), Layout::row().anchor(x, y).margin(20.0));
        let clock = cx.scene.spawn(Node::new("clock"), badge(0.5, 0.0));
        cx.scene.spawn(Node::new("time").child_of(clock), Label::new("").size(40.0));

        let purse = cx.scene.spawn(Node::new("purse"), badge(0.0, 0.0));
        let icon =
            cx.scene.spawn(Node::new("icon").child_of(purse), Layout::new().size(40.0, 46.0));
        let gem = cx.assets.load::<Model>(COURSE).get()?.solids("gem")?[0].clone();
        let camera = Camera3::new().inlay(Rect::centered(Vec2::ZERO, Vec2::splat(60.0)));
        cx.scene
            .spawn(Node::new("camera").child_of(icon), (camera, Orbit::around(gem.mesh.bounds())));
        let spin = Tween::turn_by3(Vec3::Y, std::f32::consts::TAU, 4.0).forever();
        cx.scene.spawn(Node::new("gem").child_of(icon).position3(Vec3::ZERO), (gem, spin));
        let lamp = Transform3::at(-1.0, 1.0, 2.0).looking_at(Vec3::ZERO);
        cx.scene.spawn(Node::new("lamp").child_of(icon), (lamp, Light::sun().shadows(0.0)));
        cx.scene.spawn(Node::new("gems").child_of(purse), Label::new("").size(30.0));

        self.hint = cx.scene.spawn(Node::new("hint"), badge(0.5, 1.0));
        cx.scene
            .spawn(Node::new("words").child_of(self.hint), Label::new("Roll with the arrow keys"));
        self.update(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let Some(&tally) = cx.screens.state::<Play>().and_then(|state| state.get::<Tally>()) else {
            return Ok(());
        };
        cx.ui().say("time", time_text(tally.hundredths));
        cx.ui().say("gems", tally.gems_text());
        if tally.hundredths > 0 {
            cx.scene.insert(std::mem::take(&mut self.hint), Tween::fade_to(0.0, 0.6).despawn());
        }
        Ok(())
    }
}
