//! A level: what is in it, and how it ends.

mod body;
mod combat;
mod effects;
mod enemies;
mod gates;
mod hero;
mod level;
mod progress;
mod things;
mod weather;

pub use combat::Health;
pub use gates::Brazier;
pub use progress::Progress;
pub use things::Chest;

use crate::battle::{Outcome, Verdict};
use crate::items::Effect;
use crate::screens::{self, Request};
use crate::{Bag, Battle, Foe, GameOver, Hud, Item, Journey, Menu, Mode, Satchel, look};
use footlight::prelude::*;
use things::Pickup;

/// In a timed game: the seconds that a level starts with, and that each ember adds.
const OIL: (u32, u32) = (75, 10);
/// What is loaded ahead, so that nothing waits for the disk in the middle of a level.
const SHEETS: &str = "hero swing puff shade moth wight wisp wardens pickups chest brazier beacon \
                      icons compass portraits foes";
const SOUNDS: &str = "footstep swing enemy-hit enemy-vanish hero-hurt hero-fall pickup-ember \
                      pickup-heart chest kindle gate gust beacon-light roar jingle-win jingle-lose";

/// One level of a journey.
#[derive(Clone, Debug, Default, Describe)]
pub struct Play {
    /// The game so far.
    pub journey: Journey,
    /// The hero's node.
    pub hero: NodeId,
    /// The embers that the hero carries.
    pub embers: usize,
    /// The embers that the beacon takes.
    pub embers_needed: usize,
    /// A line of advice for the HUD.
    pub hint: Words,
    /// From the hero to what is wanted next.
    pub bearing: Vec2,
    seconds: u32,
    /// Those of `seconds` that passed before the level was saved and continued.
    earlier: u32,
    /// The satchel as the level began.
    packed: Option<Bag>,
    /// What `init` is to put back.
    saved: Option<Progress>,
    beacon: NodeId,
    ambushed: bool,
    /// While these run, the hint stays, and the warden lets the hero be.
    notice: Timer,
    truce: Timer,
    /// Once the level is decided: how, and the wait before leaving it.
    fate: Option<(Fate, Timer)>,
}

#[derive(Clone, Copy, Debug, Describe)]
enum Fate {
    Won,
    /// With the message that says why.
    Lost(&'static str),
}

impl Screen for Play {
    fn assets(&self, group: &mut Group) {
        let place = self.journey.place();
        group.add::<Map>(&format!("{place}.tmx"));
        group.add::<Music>(&format!("sound/music-{place}.ogg"));
        group.add::<Image>("glow.png").add::<Image>("vignette.png");
        for sound in SOUNDS.split(' ') {
            group.add::<Sound>(&format!("sound/{sound}.ogg"));
        }
        for sheet in SHEETS.split(' ') {
            group.add::<Sheet>(&format!("sprites/{sheet}.json"));
        }
    }

    fn systems(&self, systems: &mut Systems) {
        systems
            .add(hero::steer)
            .add(enemies::think)
            .add(weather::blow)
            .add(body::advance)
            .add(hero::tread)
            .add(hero::swing)
            .add(enemies::bite)
            .add(weather::prick)
            .add(combat::take_blows)
            .add(things::pick_up)
            .add(things::open_chests)
            .add(gates::tend_braziers)
            .add(effects::clear_away);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let place = self.journey.place();
        (self.hero, self.beacon) = level::spawn(cx, &format!("{place}.tmx"))?;
        self.embers_needed = cx.scene.find_all("ember").count();
        hero::equip(cx.scene, &self.journey.bag);
        self.restore(cx);
        self.packed.get_or_insert_with(|| self.journey.bag.clone());
        self.announce(tr(format!("{place}-hint")));
        self.play_music(cx);
        cx.screens.push(Hud::default());
        if self.ambushed
            && let Some((_, foe)) = warden(cx.scene)
        {
            cx.screens.push(Battle::new(foe, &self.journey));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.embers += cx.events.read::<Pickup>().filter(|&it| it == Pickup::Ember).count();
        for Chest(item) in cx.events.read() {
            self.receive(cx, item);
        }
        if let Some((fate, wait)) = &mut self.fate {
            wait.tick(cx.time);
            match *fate {
                _ if !wait.is_done() => {}
                Fate::Won => self.journey.clone().go_on(cx, self.seconds),
                Fate::Lost(cause) => {
                    cx.audio().stop_music(0.3);
                    cx.screens.push(GameOver { cause });
                }
            }
        } else if cx.input.pressed("pause") {
            self.open_pause(cx);
        } else if cx.input.pressed("satchel") {
            self.open_satchel(cx);
        } else {
            self.seconds = self.earlier + cx.time.elapsed() as u32;
            self.follow_the_story(cx);
        }
        Ok(())
    }

    fn pause(&mut self, cx: &mut Context, cause: Paused) -> Result {
        if cause == Paused::Unfocused {
            self.open_pause(cx);
        }
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context) -> Result {
        match cx.screens.answer() {
            Some(Request::Satchel) => self.open_satchel(cx),
            Some(Request::Restart) => {
                let (bag, ambushed) = (self.packed.take().unwrap_or_default(), self.ambushed);
                let fresh = Self { ambushed, ..Self::new(Journey { bag, ..self.journey.clone() }) };
                cx.screens.transition(look::FADE).replace(fresh);
            }
            Some(Request::Menu) => cx.screens.transition(look::FADE).go_to(Menu::Plain),
            None => {}
        }
        if let Some(item @ Item { effect: Effect::Heal(hearts), .. }) = cx.screens.answer() {
            self.journey.bag.take(item);
            hero::heal(cx, hearts);
        }
        if let Some(Outcome { verdict, bag }) = cx.screens.answer() {
            self.journey.bag = bag;
            self.play_music(cx);
            self.after_battle(cx, verdict);
        }
        Ok(())
    }
}

impl Play {
    /// The level that `journey` has come to.
    pub fn new(journey: Journey) -> Self {
        Self { journey, ..Self::default() }
    }

    /// This level, beginning with the battle against its warden.
    pub fn ambushed(self) -> Self {
        Self { ambushed: true, ..self }
    }

    /// The seconds so far, or in a timed game those that are left.
    pub fn clock(&self) -> u32 {
        match self.journey.mode {
            Mode::Story => self.journey.seconds + self.seconds,
            Mode::Timed => (OIL.0 + OIL.1 * self.embers as u32).saturating_sub(self.seconds),
        }
    }

    pub(crate) fn receive(&mut self, cx: &mut Context, item: Item) {
        self.journey.bag.add(item);
        hero::equip(cx.scene, &self.journey.bag);
        self.announce(tr("found").arg("item", tr(item.name)));
    }

    fn follow_the_story(&mut self, cx: &mut Context) {
        self.notice.tick(cx.time);
        self.truce.tick(cx.time);
        let Some((_, here)) = hero::find(cx.scene) else {
            return self.decide(Fate::Lost("lost-fell"), 0.8);
        };
        let way_to = |node| cx.scene.world(node).map_or(Vec2::ZERO, |it| it.position - here);
        let embers = cx.scene.read::<(NodeId, &Pickup)>().filter(|(_, it)| **it == Pickup::Ember);
        let embers = embers.map(|(node, _)| way_to(node));
        let nearest = embers.min_by(|a, b| a.length().total_cmp(&b.length()));
        self.bearing = nearest.unwrap_or(way_to(self.beacon));

        let warden = warden(cx.scene);
        let at_beacon = way_to(self.beacon).length() < 30.0;
        let has_embers = self.embers >= self.embers_needed;
        if self.notice.is_done() {
            self.hint = match (at_beacon, has_embers, warden) {
                _ if self.journey.mode == Mode::Timed && self.clock() <= 15 => tr("hint-oil"),
                (true, false, _) => tr("hint-embers"),
                (true, true, Some(_)) => tr("hint-warden"),
                (true, true, None) => tr("hint-light"),
                (false, true, _) => tr("hint-beacon"),
                (false, false, _) => Words::default(),
            };
        }

        let met = warden.filter(|&(node, _)| self.truce.is_done() && way_to(node).length() < 18.0);
        if self.journey.mode == Mode::Timed && self.clock() == 0 {
            self.decide(Fate::Lost("lost-oil"), 0.0);
        } else if let Some((_, foe)) = met {
            cx.screens.transition(Fade::new(0.6).through(look::CREAM));
            cx.screens.push(Battle::new(foe, &self.journey));
        } else if at_beacon && has_embers && warden.is_none() && cx.input.pressed("act") {
            things::light_beacon(cx, self.beacon);
            enemies::banish(cx);
            self.decide(Fate::Won, 2.5);
        }
    }

    fn after_battle(&mut self, cx: &mut Context, verdict: Verdict) {
        match (verdict, warden(cx.scene)) {
            (Verdict::Won, Some((node, _))) => {
                effects::vanish(cx, node);
                hero::heal(cx, 2);
            }
            (Verdict::Lost, _) => self.decide(Fate::Lost("lost-battle"), 0.0),
            _ => self.truce = Timer::once(3.0),
        }
    }

    /// A level that is decided, or about to be, is not one to come back to.
    fn open_pause(&self, cx: &mut Context) {
        let goes_on = self.fate.is_none() && hero::find(cx.scene).is_some();
        let summary = tr("summary")
            .arg("place", tr(self.journey.place()))
            .arg("embers", format!("{}/{}", self.embers, self.embers_needed))
            .arg("time", look::as_clock(self.clock()));
        let save = goes_on.then(|| Save::game().summary(cx.ui().translate(&summary)));
        cx.screens.push(screens::pause(save));
    }

    fn open_satchel(&self, cx: &mut Context) {
        let is_hurt = hero::is_hurt(cx.scene);
        let usable = |item: Item| is_hurt && matches!(item.effect, Effect::Heal(_));
        cx.screens.transition(Slide::up(0.2)).push(Satchel::new(&self.journey.bag, usable));
    }

    /// It goes on under the menus, where its volume is set.
    fn play_music(&self, cx: &mut Context) {
        cx.audio()
            .play_music(&format!("sound/music-{}.ogg", self.journey.place()), 1.0)
            .unpausable();
    }

    fn announce(&mut self, hint: Words) {
        (self.hint, self.notice) = (hint, Timer::once(5.0));
    }

    fn decide(&mut self, fate: Fate, wait: f32) {
        (self.fate, self.hint) = (Some((fate, Timer::once(wait))), Words::default());
    }
}

fn warden(scene: &Scene) -> Option<(NodeId, Foe)> {
    scene.read::<(NodeId, &Foe)>().next().map(|(node, &foe)| (node, foe))
}
