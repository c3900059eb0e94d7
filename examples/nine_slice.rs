//! Panels of any size from the slices of one Aseprite file, stretched and tiled.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    crate_node: NodeId,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x262040);
        let panels = cx.assets.load("panels.aseprite");
        let panel = |name, width, height| NineSlice::named(panels.clone(), name, width, height);

        let window =
            cx.scene.spawn(Node::new("window").at(86.0, 90.0), panel("window", 128.0, 132.0));
        cx.scene.spawn(
            Node::new("title").child_of(window).at(0.0, -44.0),
            Text::new("Paused").size(14.0),
        );
        for (y, label, width) in
            [(-14.0, "Resume", 72.0), (14.0, "Save and quit", 96.0), (42.0, "Help", 48.0)]
        {
            let node = Node::new("button").child_of(window).at(0.0, y);
            let button = cx.scene.spawn(node, panel("button", width, 22.0));
            cx.scene.spawn(
                Node::new("label").child_of(button).at(0.0, -1.0),
                Text::new(label).size(10.0),
            );
        }
        self.crate_node =
            cx.scene.spawn(Node::new("crate").at(236.0, 90.0), panel("crate", 96.0, 96.0).tiled());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(panel) = cx.scene.get_mut::<NineSlice>(self.crate_node) {
            let swing = (cx.time.elapsed() % 4.0 - 2.0).abs() - 1.0;
            panel.size = (vec2(96.0, 96.0) + vec2(40.0, -36.0) * swing).round();
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Nine-slice").resolution(320, 180, Fit::Whole)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
