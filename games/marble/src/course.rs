//! The course as it is seen, behind the title and in play. Its nodes' names say what they are.

use footlight::prelude::*;

pub const COURSE: &str = "course.glb";
pub const ROBOT: &str = "robot.glb";
const HAZE: Color = Color::hex(0xdcecf6);
/// Metres from the camera within which there are shadows.
const SHADOWS: f32 = 32.0;

/// A robot that stands by the track.
#[derive(Clone, Debug, Describe)]
pub struct Greeter;

pub fn add_assets(group: &mut Group) {
    group.add::<Model>(COURSE).add::<Model>(ROBOT);
}

/// Spawns the course with its machines running, its robots and the sun, and returns its root.
pub fn spawn(cx: &mut Context) -> Result<NodeId> {
    let spawner = ModelSpawner::new(cx.assets.load(COURSE));
    let course = spawner.spawn(cx, Node::new("course"), Animation3::new("run"))?;
    for stand in named(cx.scene, "greeter") {
        let robot = (Greeter, Animation3::new("idle").fade(0.3));
        ModelSpawner::new(cx.assets.load(ROBOT)).spawn(
            cx,
            Node::new("robot").child_of(stand),
            robot,
        )?;
    }
    for gem in named(cx.scene, "gem") {
        cx.scene.insert(gem, Tween::turn_by3(Vec3::Y, std::f32::consts::TAU, 3.0).forever());
    }
    let noon = Transform3::at(-4.0, 9.0, 5.0).looking_at(Vec3::ZERO);
    let sun = Light::sun().shadows(SHADOWS);
    cx.scene.spawn(Node::new("sun"), (noon, sun));
    Ok(course)
}

/// A camera under the course's sky.
pub fn camera() -> (Camera3, Environment) {
    let sky = Environment::new().sky(Color::hex(0x5c9ce6), HAZE, Color::hex(0x8dbbe6));
    (Camera3::perspective(0.9).range(0.3, 130.0), sky.fog(Color::hex(0xc4dcf2), 25.0, 125.0))
}

/// The nodes that the course's file calls `name`.
pub fn named(scene: &Scene, name: &str) -> Vec<NodeId> {
    scene.find_all(name).collect()
}

pub fn follow_shadow_setting(cx: &mut Context) {
    let reach = if cx.settings.get("game.shadows", true) { SHADOWS } else { 0.0 };
    for light in cx.scene.query::<&mut Light>() {
        *light = light.shadows(reach);
    }
}
