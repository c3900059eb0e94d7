//! The level: what is in it, and how it ends.

mod animation;
mod body;
mod camera;
mod combat;
mod enemies;
mod hero;
mod things;

pub use combat::Health;

use crate::screens::Restart;
use crate::{GameOver, Hud, Pause};
use footlight::prelude::*;

const MAP: &str = "garden.tmx";
/// Actors take their y for a z, so this is over all of them.
const OVERHEAD: f32 = 10_000.0;

/// The garden.
#[derive(Clone, Debug, Default)]
pub struct Play {
    /// The hero's node.
    pub hero: NodeId,
    /// The embers that the hero carries.
    pub embers: usize,
    /// The embers that the beacon takes.
    pub embers_needed: usize,
    /// How long the game has lasted.
    pub seconds: u32,
    /// A line of advice for the HUD.
    pub hint: &'static str,
    beacon: NodeId,
    /// Once it is decided: whether the game is won, and when to say so.
    ending: Option<(bool, f32)>,
}

impl Screen for Play {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(MAP).add::<Font>("pixel.ttf");
        for image in
            ["hero", "swing", "shade", "moth", "puff", "items", "beacon", "glow", "vignette"]
        {
            group.add::<Image>(&format!("{image}.png"));
        }
    }

    fn systems(&self, systems: &mut Systems) {
        systems
            .add(hero::steer)
            .add(enemies::think)
            .add(body::advance)
            .add(hero::swing)
            .add(enemies::bite)
            .add(combat::take_blows)
            .add(combat::show_health)
            .add(things::pick_up)
            .add(hero::pose)
            .add(animation::animate)
            .add(camera::follow);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let layers = MapSpawner::new(cx.assets.load(MAP)).spawn(cx, Node::new("map"))?;
        let map = cx.assets.load::<Map>(MAP).get()?;
        let layer = |scene: &Scene, name| {
            scene
                .find_child(layers, name)
                .ok_or_else(|| Error::new(format!("{MAP}: no layer `{name}`")))
        };
        let (walls, canopy) = (layer(cx.scene, "walls")?, layer(cx.scene, "canopy")?);
        // Actors are root nodes of the game's own making.
        let things = layer(cx.scene, "things")?;
        cx.scene.despawn(things);
        cx.state.insert(body::Walls(cx.scene.get::<TileMap>(walls).cloned()));
        if let Some(transform) = cx.scene.get_mut::<Transform>(canopy) {
            transform.z = OVERHEAD;
        }

        for object in map.level(0)?.objects() {
            match &*object.class {
                "hero" => self.hero = hero::spawn(cx, object.position),
                "shade" => enemies::spawn(cx, object, &enemies::SHADE),
                "moth" => enemies::spawn(cx, object, &enemies::MOTH),
                "ember" => things::spawn_pickup(cx, object.position, things::Pickup::Ember),
                "heart" => things::spawn_pickup(cx, object.position, things::Pickup::Heart),
                "lamp" => things::spawn_lamp(cx, object.position),
                "beacon" => self.beacon = things::spawn_beacon(cx, object.position),
                _ => {}
            }
        }
        if !cx.scene.contains(self.hero) {
            return Err(Error::new(format!("{MAP}: no object of the class `hero`")));
        }
        self.embers_needed = cx.scene.find_all("ember").count();
        camera::spawn(cx, self.hero, map.bounds());
        cx.screens.push(Hud::default());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let now = cx.time.elapsed();
        self.embers += cx
            .events
            .read::<things::Pickup>()
            .filter(|&pickup| pickup == things::Pickup::Ember)
            .count();
        let at_beacon = things::is_near(cx.scene, self.hero, self.beacon, 30.0);
        let ready = self.embers == self.embers_needed;
        self.hint = match (at_beacon, ready) {
            _ if self.ending.is_some() => "",
            (true, true) => "Swing the lantern to light it",
            (true, false) => "The beacon needs every ember",
            (false, true) => "Now to the beacon, in the north",
            (false, false) if now < 6.0 => "Gather the embers, and light the beacon",
            (false, false) => "",
        };

        match self.ending {
            Some((won, when)) if now >= when => {
                cx.screens.push(GameOver::new(won.then_some(self.seconds)))
            }
            _ if cx.input.pressed("pause") => cx.screens.push(Pause::default()),
            Some(_) => {}
            None if !cx.scene.has::<hero::Hero>(self.hero) => {
                self.ending = Some((false, now + 0.8))
            }
            None if at_beacon && ready && cx.input.pressed("act") => {
                things::light_beacon(cx, self.beacon);
                enemies::banish(cx);
                self.ending = Some((true, now + 2.0));
            }
            None => self.seconds = now as u32,
        }
        Ok(())
    }

    fn pause(&mut self, cx: &mut Context, cause: Paused) -> Result {
        if cause == Paused::Unfocused {
            cx.screens.push(Pause::default());
        }
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context) -> Result {
        if let Some(Restart) = cx.screens.answer() {
            cx.screens.restart();
        }
        Ok(())
    }
}
