//! `models`: skinned robots that dance under a sun, each at its own pace, all of them in view.

use crate::bodies::Numbers;
use crate::verify;
use footlight::prelude::*;
use std::cell::Cell;

pub const ROBOT: &[u8] = include_bytes!("../../games/marble/assets/robot.glb");
/// The meshes of one robot.
const PARTS: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Troupe {
    pub count: usize,
    /// The instances and the draw calls of the last frame.
    pub drawn: Cell<(usize, usize)>,
}

impl Screen for Troupe {
    fn assets(&self, group: &mut Group) {
        group.add::<Model>("robot.glb");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        crate::meshes::set_stage(cx.scene);
        let mut numbers = Numbers::START;
        for _ in 0..self.count {
            let [x, y, z] = [(); 3].map(|()| numbers.between(-20.0, 20.0));
            let dance = Animation3::new("dance").speed(numbers.between(0.5, 1.5));
            ModelSpawner::new(cx.assets.load("robot.glb")).spawn(
                cx,
                Node::default().at3(x, y, z),
                dance,
            )?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let instances = canvas.list.passes3().iter().map(|pass3| pass3.instances.len()).sum();
        self.drawn.set((instances, canvas.stats.draw_calls));
    }

    fn cleanup(&mut self, _: &mut Context) -> Result {
        let (instances, calls) = self.drawn.get();
        verify(instances == PARTS * self.count, "not every robot was drawn")?;
        verify((1..=30).contains(&calls), &format!("it took {calls} draw calls"))
    }
}
