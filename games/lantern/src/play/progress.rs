//! A level in the middle of being played, as a save has it.
//!
//! The level is spawned from its map as ever, and then told what has become of the map's objects. So a
//! save is small, and outlives changes to the art and the maps.

use super::body::Body;
use super::enemies::Enemy;
use super::hero::Hero;
use super::things::Pickup;
use super::{Brazier, Chest, Health, Play, combat, effects, gates};
use crate::{Bag, Journey, look};
use footlight::Component;
use footlight::prelude::*;
use serde::{Deserialize, Serialize};

/// What a slot holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    journey: Journey,
    /// The satchel as the level began, for starting it again.
    packed: Bag,
    embers: usize,
    seconds: u32,
    truce: Timer,
    /// By the ids of their objects in the map.
    things: BTreeMap<String, Thing>,
}

impl SaveData for Progress {}

/// What has become of an object.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Thing {
    /// It was picked up, beaten or, for a gate, opened.
    Gone,
    OpenChest,
    Brazier {
        lit: bool,
        fuel: Option<Timer>,
    },
    Actor {
        position: Vec2,
        health: Health,
        body: Body,
        hero: Option<Hero>,
        enemy: Option<Enemy>,
    },
}

/// The map's objects in a level that has just been spawned, with their ids and whether they are chests.
#[derive(Clone, Debug, Default)]
struct Objects(Vec<(String, NodeId, bool)>);

impl Play {
    /// The level that `progress` was saved in, as it was then.
    pub fn continued(progress: Progress) -> Self {
        let Progress { embers, seconds, truce, .. } = progress;
        let (journey, packed) = (progress.journey.clone(), Some(progress.packed.clone()));
        Self {
            embers,
            seconds,
            earlier: seconds,
            truce,
            packed,
            saved: Some(progress),
            ..Self::new(journey)
        }
    }

    /// This level as it is now, ready for a slot.
    pub(super) fn save(&self, cx: &mut Context) -> Result<Save> {
        let objects = cx.state.get::<Objects>().into_iter().flat_map(|objects| &objects.0);
        let things = objects.filter_map(|(id, node, is_chest)| {
            Some((id.clone(), thing(cx.scene, *node, *is_chest)?))
        });
        let Self { seconds, truce, .. } = *self;
        // An ember that was picked up on the last tick has yet to be counted.
        let lying = cx.scene.read::<&Pickup>().filter(|it| **it == Pickup::Ember).count();
        let embers = self.embers_needed - lying;
        let (journey, packed) = (self.journey.clone(), self.packed.clone().unwrap_or_default());
        let progress =
            Progress { journey, packed, embers, seconds, truce, things: things.collect() };
        let summary = tr("summary")
            .arg("place", tr(self.journey.place()))
            .arg("embers", format!("{embers}/{}", self.embers_needed))
            .arg("time", look::as_clock(self.clock()));
        Ok(Save::new(&progress)?.summary(cx.ui().translate(&summary)))
    }

    /// Notes the objects of the fresh level and, if it is being continued, puts them as they were.
    pub(super) fn restore(&mut self, cx: &mut Context) {
        let objects = cx.scene.read::<&MapObject>();
        let objects = Vec::from_iter(
            objects.map(|it| (it.id.to_string(), it.node, cx.scene.has::<Chest>(it.node))),
        );
        let mut things = self.saved.take().map(|progress| progress.things).unwrap_or_default();
        for (id, node, _) in &objects {
            things.remove(id).into_iter().for_each(|thing| apply(cx, *node, thing));
        }
        self.packed.get_or_insert_with(|| self.journey.bag.clone());
        cx.state.insert(Objects(objects));
    }
}

fn thing(scene: &Scene, node: NodeId, is_chest: bool) -> Option<Thing> {
    Some(if !scene.contains(node) {
        Thing::Gone
    } else if is_chest && !scene.has::<Chest>(node) {
        Thing::OpenChest
    } else if let Some(&Brazier { lit, fuel, .. }) = scene.get(node) {
        Thing::Brazier { lit, fuel }
    } else {
        Thing::Actor {
            position: scene.get::<Transform>(node)?.position,
            health: *scene.get(node)?,
            body: scene.get(node).cloned()?,
            hero: scene.get(node).cloned(),
            enemy: scene.get(node).cloned(),
        }
    })
}

fn apply(cx: &mut Context, node: NodeId, thing: Thing) {
    match thing {
        Thing::Gone if gates::is_gate(cx.scene, node) => _ = gates::open(cx.scene, node),
        Thing::Gone => _ = cx.scene.despawn(node),
        Thing::OpenChest => {
            cx.scene.remove::<Chest>(node).inspect(|_| effects::play(cx.scene, node, "open"));
        }
        Thing::Brazier { lit, fuel } => {
            let Some(brazier) = cx.scene.get_mut::<Brazier>(node) else { return };
            (brazier.lit, brazier.fuel) = (lit, fuel);
            if lit {
                gates::burn(cx, node);
            }
        }
        Thing::Actor { position, health, body, hero, enemy } if cx.scene.has::<Health>(node) => {
            cx.scene.teleport(node, position);
            replace(cx.scene, node, Some(health).filter(|it| (1..=it.most).contains(&it.left)));
            replace(cx.scene, node, Some(body));
            replace(cx.scene, node, hero.filter(Hero::is_sound));
            replace(cx.scene, node, enemy.filter(Enemy::is_sound));
            combat::show_health(cx.scene, node);
        }
        Thing::Actor { .. } => {}
    }
}

fn replace<T: Component>(scene: &mut Scene, node: NodeId, saved: Option<T>) {
    if let Some((own, saved)) = scene.get_mut(node).zip(saved) {
        *own = saved;
    }
}
