//! Springs, which throw a hero much higher than a jump.

use super::feedback::{Deed, Did};
use super::hero::touching;
use super::level::standing_box;
use super::movement::Legs;
use crate::look;
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Spring;

pub fn spawn(cx: &mut Context, spring: &MapObject) -> Result {
    let picture = look::thing(cx, "spring");
    cx.scene.insert_all(spring.node, (picture, standing_box(10.0, 9.0).sensor(), Spring));
    Ok(())
}

pub fn launch(cx: &mut Context) {
    for (hero, spring) in touching::<Spring>(cx) {
        if let Some(((legs, body), picture)) =
            cx.scene.query_pair::<(&mut Legs, &mut Character), &mut Animation>(hero, spring)
        {
            legs.launch(body, 460.0);
            picture.play_once("bounce").restart();
            cx.events.send(Did(hero, Deed::Spring));
        }
    }
}
