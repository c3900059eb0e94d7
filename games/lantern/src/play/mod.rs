//! The level: what is in it, and how it ends.

mod body;
mod combat;
mod effects;
mod enemies;
mod hero;
mod things;

pub use combat::Health;

use crate::screens::Restart;
use crate::{GameOver, Hud, Pause, look};
use footlight::prelude::*;
use things::Pickup;

const MAP: &str = "garden.tmx";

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
    /// Once it is decided: whether the game is won, and the wait before saying so.
    ending: Option<(bool, Timer)>,
}

impl Screen for Play {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(MAP).add::<Font>("pixel.ttf");
        group.add::<Image>("glow.png").add::<Music>("sound/music-play.ogg");
        for sheet in ["hero", "swing", "shade", "moth", "puff", "pickups", "beacon"] {
            group.add::<Sheet>(&format!("sprites/{sheet}.json"));
        }
    }

    fn systems(&self, systems: &mut Systems) {
        systems
            .add(hero::steer)
            .add(enemies::think)
            .add(body::advance)
            .add(hero::tread)
            .add(hero::swing)
            .add(enemies::bite)
            .add(combat::take_blows)
            .add(things::pick_up)
            .add(effects::clear_away);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let map = cx.assets.load::<Map>(MAP);
        MapSpawner::new(map.clone())
            .on("shade", |cx, it| enemies::spawn(cx, it, enemies::SHADE))
            .on("moth", |cx, it| enemies::spawn(cx, it, enemies::MOTH))
            .on("ember", |cx, it| things::spawn_pickup(cx, it, Pickup::Ember))
            .on("heart", |cx, it| things::spawn_pickup(cx, it, Pickup::Heart))
            .on("lamp", things::spawn_lamp)
            .on("beacon", things::spawn_beacon)
            .spawn(cx, Node::new("map"))?;
        let find = |tag| cx.scene.find(tag).ok_or_else(|| Error::new(format!("{MAP}: no `{tag}`")));
        (self.hero, self.beacon) = (find("hero")?, find("beacon")?);
        let (things, canopy) = (find("things")?, find("canopy")?);
        cx.scene.insert(things, YSort);
        // The gaps leave room for lights under the actors, and swings over them.
        cx.scene.insert(things, Transform { z: 1.0, ..Transform::default() });
        cx.scene.insert(canopy, Transform { z: 2.0, ..Transform::default() });

        hero::spawn(cx, self.hero);
        let follow = Follow::new(self.hero).dead_zone(12.0, 12.0).lag(0.1);
        cx.scene.spawn(Node::new("camera"), (Camera::new().bounds(map.get()?.bounds()), follow));
        self.embers_needed = cx.scene.find_all("ember").count();
        cx.audio().play_music("sound/music-play.ogg", 1.0);
        cx.screens.push(Hud::default());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let now = cx.time.elapsed();
        self.embers += cx.events.read::<Pickup>().filter(|&pickup| pickup == Pickup::Ember).count();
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

        let waited = self.ending.as_mut().is_some_and(|(_, wait)| wait.tick(cx.time));
        match self.ending {
            Some((won, _)) if waited => cx.screens.push(GameOver::new(won.then_some(self.seconds))),
            _ if cx.input.pressed("pause") => cx.screens.push(Pause::default()),
            Some(_) => {}
            None if hero::find(cx.scene).is_none() => self.ending = Some((false, Timer::once(0.8))),
            None if at_beacon && ready && cx.input.pressed("act") => {
                things::light_beacon(cx, self.beacon);
                enemies::banish(cx);
                self.ending = Some((true, Timer::once(2.0)));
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
            cx.screens.transition(look::FADE).restart();
        }
        Ok(())
    }
}
