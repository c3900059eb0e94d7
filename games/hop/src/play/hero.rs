//! The rabbits that the players steer.

use super::level::standing_box;
use super::movement::Legs;
use crate::look;
use footlight::Component;
use footlight::prelude::*;

/// The collision layer of the heroes, who pass through each other.
const HEROES: u32 = 2;

/// Its node is at the rabbit's feet.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Hero {
    pub player: usize,
    pub state: State,
    /// 1 for right and -1 for left.
    pub facing: f32,
    /// Where it comes back after a tumble.
    pub checkpoint: Vec2,
    /// The child that is drawn, which can be squashed without changing the collider.
    pub picture: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub enum State {
    Playing,
    /// Until the timer sends it back to its checkpoint.
    Hurt(Timer),
    /// At the flag.
    Home,
}

pub fn spawn(cx: &mut Context, player: usize, at: Vec2) -> NodeId {
    let node = Node::new(if player == 0 { "hero" } else { "hero2" }).position(at).z(2.0);
    let shape = standing_box(10.0, 14.0).layers(HEROES).mask(!HEROES);
    let hero = cx.scene.spawn(node, (Character::new(), shape, Legs::default()));
    let rabbit = look::rabbit(cx, player, "idle");
    let picture = cx.scene.spawn(Node::new("picture").child_of(hero), rabbit);
    let state = State::Playing;
    cx.scene.insert(hero, Hero { player, state, facing: 1.0, checkpoint: at, picture });
    hero
}

/// Each hero in play that has just touched a `T`, with the node of that.
pub fn touching<T: Component>(cx: &Context) -> Vec<(NodeId, NodeId)> {
    let began = cx.events.read::<Contact>().filter(|contact| contact.began);
    let pairs = began.filter_map(|contact| contact.between::<Hero, T>(cx.scene));
    let in_play = |hero| cx.scene.get::<Hero>(hero).is_some_and(|it| it.state == State::Playing);
    pairs.filter(|&(hero, _)| in_play(hero)).collect()
}

/// Where `node` is in the world.
pub fn place(scene: &Scene, node: NodeId) -> Vec2 {
    scene.world(node).map_or(Vec2::ZERO, |world| world.position)
}
