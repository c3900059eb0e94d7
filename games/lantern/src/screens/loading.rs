//! Loads the whole game in the background.

use crate::{Menu, Play, look};
use footlight::prelude::*;

const BAR: Vec2 = vec2(120.0, 4.0);

/// A bar that fills as the assets arrive.
#[derive(Clone, Debug, Default)]
pub struct Loading {
    group: Group,
    bar: NodeId,
}

impl Screen for Loading {
    fn init(&mut self, cx: &mut Context) -> Result {
        Menu::default().assets(&mut self.group);
        Play::default().assets(&mut self.group);
        cx.assets.start(&mut self.group);

        let words = look::text(cx, "Trimming the wick…", look::MIST);
        cx.scene.spawn(Node::new("words").at(160.0, 78.0), words);
        let track = cx
            .scene
            .spawn(Node::new("track").at(160.0, 94.0), Rectangle::new(BAR.x, BAR.y, look::INDIGO));
        let bar = Rectangle::new(0.0, BAR.y, look::AMBER).anchor(0.0, 0.5);
        self.bar = cx.scene.spawn(Node::new("bar").child_of(track).at(-BAR.x / 2.0, 0.0), bar);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(bar) = cx.scene.get_mut::<Rectangle>(self.bar) {
            bar.size.x = BAR.x * self.group.progress();
        }
        if let Some(error) = self.group.errors().next() {
            return Err(error);
        }
        if self.group.is_done() {
            // The game is small enough to keep all of it in memory from here on.
            cx.resources.insert(self.group.clone());
            cx.screens.replace(Menu::default());
        }
        Ok(())
    }
}
