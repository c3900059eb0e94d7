//! Shows a model, with a choice of its clips.

use crate::studio::Studio;
use footlight::prelude::*;

const GROUND: Color = Color::hex(0x34343e);
const KEYS: &str = "Drag or arrows: orbit   Right drag: pan   Wheel or + −: zoom   0: fit   B: sky";

#[derive(Clone, Debug, Default)]
pub(super) struct Viewer {
    path: String,
    name: String,
    studio: Studio,
    caption: NodeId,
    /// Counted from 1. At 0 the model is at rest, and after the last all play together.
    clip: usize,
}

impl Viewer {
    pub fn new(path: String, name: String) -> Self {
        Self { path, name, ..Self::default() }
    }

    /// Plays the chosen clip from a model at rest.
    fn restart(&mut self, cx: &mut Context<'_>, clips: &[&str]) -> Result {
        cx.scene.despawn(self.studio.model);
        let spawner = ModelSpawner::new(cx.assets.load(&self.path)).lights(false);
        self.studio.model = spawner.spawn(cx, Node::new("subject"), ())?;
        if let Some(index) = self.clip.checked_sub(1) {
            cx.scene.insert(self.studio.model, Animation3::new(clips.get(index).unwrap_or(&"")));
        }
        Ok(())
    }

    fn steer(&self, cx: &mut Context<'_>) {
        let (input, camera) = (cx.input, self.studio.camera);
        let Some((orbit, around)) = cx.scene.query_one::<(&mut Orbit, &mut Environment)>(camera)
        else {
            return;
        };
        let turn = input.arrows() * 2.0 * cx.time.dt;
        (orbit.yaw, orbit.pitch) = (orbit.yaw + turn.x, (orbit.pitch - turn.y).clamp(-1.55, 1.55));
        let steps = f32::from(input.pressed(Key::Minus)) - f32::from(input.pressed(Key::Equal));
        orbit.distance =
            (orbit.distance * (steps / 2.0).exp2()).clamp(orbit.limits.0, orbit.limits.1);
        if input.pressed(Key::KeyB) {
            *around = around.background.map_or_else(Environment::studio, |_| Environment::new());
        }
    }
}

impl Screen for Viewer {
    fn assets(&self, group: &mut Group) {
        group.add::<Model>(&self.path);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        (cx.window.title, cx.window.clear_color) = (self.name.clone(), GROUND);
        self.studio = Studio::spawn(cx, &self.path, ())?;
        let corner = Layout::new().anchor(0.0, 1.0).margin(8.0);
        let panel = cx.scene.spawn(Node::new("corner"), (Panel, corner));
        self.caption =
            cx.scene.spawn(Node::new("caption").child_of(panel), Label::new("").size(14.0));
        let model = cx.assets.load::<Model>(&self.path).get()?;
        self.clip = model.clips().take(1).count();
        self.restart(cx, &Vec::from_iter(model.clips()))?;
        self.update(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let model = cx.assets.load::<Model>(&self.path).get()?;
        let clips = Vec::from_iter(model.clips());
        if cx.input.pressed(Key::Escape) {
            cx.app.quit(0);
        } else if cx.input.pressed(Key::Digit0) {
            self.studio.frame(cx.scene)?;
        } else if cx.input.pressed(Key::Tab) {
            self.clip = (self.clip + 1) % (clips.len() + 1 + usize::from(clips.len() > 1));
            self.restart(cx, &clips)?;
        }
        self.steer(cx);

        let size = model.bounds().size();
        let mut facts = format!("{}   {:.2} × {:.2} × {:.2} m", self.name, size.x, size.y, size.z);
        if let Some(animation) = cx.scene.get_mut::<Animation3>(self.studio.model) {
            if cx.input.pressed(Key::Space) {
                animation.speed = 1.0 - animation.speed;
            }
            let clip = Some(animation.clip()).filter(|clip| !clip.is_empty());
            facts += &format!("   clip: {}", clip.unwrap_or("all together"));
        }
        let more = if clips.is_empty() { "" } else { "   Tab: next clip   Space: pause" };
        cx.ui().say(self.caption, format!("{facts}\n{KEYS}{more}"));
        Ok(())
    }
}
