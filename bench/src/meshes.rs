//! `meshes`: cubes in ten materials that move and spin under a sun, all of them in view.

use crate::verify;
use footlight::prelude::*;
use std::cell::Cell;

const MATERIALS: usize = 10;
/// Half the side of the box that they bounce in.
const REACH: f32 = 20.0;

#[derive(Clone, Debug)]
struct Motion {
    velocity: Vec3,
    /// The turn of one tick.
    spin: Quat,
}

#[derive(Clone, Debug, Default)]
pub struct Swarm {
    pub count: usize,
    /// The batches and the instances of the last frame.
    pub drawn: Cell<(usize, usize)>,
    pub draw_calls: Cell<usize>,
}

impl Screen for Swarm {
    fn systems(&self, systems: &mut Systems) {
        systems.add(fly);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        set_stage(cx.scene);
        for index in 0..self.count {
            let [place, velocity, axis] =
                [(); 3].map(|()| Vec3::from([(); 3].map(|()| cx.rng.range(-1.0..1.0))));
            let shade = (index % MATERIALS * 25) as u8;
            let material = Material3::new(Color::rgb(shade, 128, 255 - shade))
                .roughness(f32::from(shade) / 255.0);
            let solid = Solid::new(Mesh::cuboid(0.3, 0.3, 0.3), material);
            let spin = Quat::from_scaled_axis(axis * cx.time.dt);
            let motion = Motion { velocity: velocity * 5.0, spin };
            cx.scene.spawn(Node::new("cube"), (Transform3::new(place * REACH), solid, motion));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let batches = || canvas.list.passes3().iter().flat_map(|pass3| &pass3.batches);
        self.drawn.set((batches().count(), batches().map(|batch| batch.instances.len()).sum()));
        self.draw_calls.set(canvas.stats.draw_calls);
    }

    fn cleanup(&mut self, _: &mut Context) -> Result {
        // Three for the shadows' cascades, one for the sky, and one to paint the 3D pass.
        let calls = self.draw_calls.get();
        verify((1..=MATERIALS + 5).contains(&calls), &format!("it took {calls} draw calls"))?;
        let wanted = (self.count.min(MATERIALS), self.count);
        verify(
            self.drawn.get() == wanted,
            "not every cube is drawn, in one batch for each material",
        )
    }
}

/// A camera that sees the whole box, and a sun that casts shadows.
pub fn set_stage(scene: &mut Scene) {
    scene.spawn(Node::new("camera").at3(0.0, 0.0, 75.0), Camera3::new());
    let sun = Transform3::at(1.0, 3.0, 2.0).looking_at(Vec3::ZERO);
    scene.spawn(Node::new("sun"), (sun, Light::sun().shadows(120.0)));
}

fn fly(cx: &mut Context) {
    let seconds = cx.time.dt;
    cx.scene.query::<(&mut Transform3, &mut Motion)>().par_for_each(|(transform, motion)| {
        transform.position += motion.velocity * seconds;
        transform.rotation *= motion.spin;
        let inward = motion.velocity.copysign(-transform.position);
        let is_out = transform.position.abs().cmpgt(Vec3::splat(REACH));
        motion.velocity = Vec3::select(is_out, inward, motion.velocity);
    });
}
