//! A model, framed and lit.

use footlight::Bundle;
use footlight::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Studio {
    pub model: NodeId,
    pub camera: NodeId,
}

impl Studio {
    /// The model's own lights are left out, since they may be in any units.
    pub fn spawn(cx: &mut Context<'_>, path: &str, pose: impl Bundle) -> Result<Self> {
        let spawner = ModelSpawner::new(cx.assets.load(path)).lights(false);
        let model = spawner.spawn(cx, Node::new("subject"), pose)?;
        let camera = cx.scene.spawn(Node::new("camera"), Environment::studio());
        let over_shoulder = Transform3::at(-0.5, 0.6, 1.0).looking_at(Vec3::ZERO);
        let sun = Light::sun().color(Color::WHITE).intensity(1.8).shadows(0.0);
        cx.scene.spawn(Node::new("sun").child_of(camera), (over_shoulder, sun));
        let studio = Self { model, camera };
        studio.frame(cx.scene)?;
        Ok(studio)
    }

    /// Puts the camera where it takes in all of the model.
    pub fn frame(&self, scene: &mut Scene) -> Result {
        let orbit = Orbit::around(scene.model_bounds(self.model)?).steered();
        scene.insert(
            self.camera,
            Camera3::new().range(orbit.distance / 200.0, orbit.distance * 50.0),
        );
        scene.insert(self.camera, orbit);
        scene.reset_interpolation(self.camera);
        Ok(())
    }
}
