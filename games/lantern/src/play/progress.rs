//! A level as the first release saved it. A save now holds the whole game.
//!
//! The level is spawned from its map as ever, and then told what has become of the map's objects.

use super::body::Body;
use super::enemies::Enemy;
use super::hero::Hero;
use super::{Brazier, Chest, Health, Play, combat, effects, gates};
use crate::{Bag, Journey};
use footlight::Component;
use footlight::prelude::*;

/// What such a slot holds.
#[derive(Clone, Debug, Describe)]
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
#[derive(Clone, Debug, Describe)]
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

    /// Puts the objects of the fresh level as they were, if it is being continued.
    pub(super) fn restore(&mut self, cx: &mut Context) {
        let Some(Progress { mut things, .. }) = self.saved.take() else { return };
        let objects = cx.scene.read::<&MapObject>().map(|it| (it.id.to_string(), it.node));
        for (id, node) in Vec::from_iter(objects) {
            things.remove(&id).into_iter().for_each(|thing| apply(cx, node, thing));
        }
    }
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
