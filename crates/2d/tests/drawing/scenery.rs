//! Still things out of sight are passed over, and nothing that is in sight ever is.

use crate::stage::*;
use footlight::formats::png;
use footlight::prelude::*;
use footlight::{MemoryFiles, Pixels};

fn spawn_world(cx: &mut Context) {
    let (mut rng, picture) = (fastrand::Rng::with_seed(1), cx.assets.load("rock.png"));
    let far = cx.scene.spawn(Node::new("far"), Parallax::new(0.25, 0.5));
    for index in 0..3000 {
        let node = Node::default().at(rng.f32() * 900.0, rng.f32() * 900.0).rotation(rng.f32());
        let node = if index % 5 == 0 { node.child_of(far).scale(-2.0, 1.0) } else { node };
        let color = Color::rgb(rng.u8(..), rng.u8(..), 255);
        match index % 3 {
            0 => cx.scene.spawn(node, Sprite::new(picture.clone()).anchor(3.0, -2.0).tint(color)),
            1 => cx.scene.spawn(node, Rectangle::new(-9.0, 5.0, color)),
            _ => cx.scene.spawn(node, Text::new("Ág").size(9.0).color(color)),
        };
    }
    // The cameras move, and so must not share a page of storage with the rest.
    (0..1024).for_each(|_| _ = cx.scene.spawn(Node::default(), ()));
    let half = |left| Camera::new().viewport(Rect::new(left, 0.0, 0.5, 1.0));
    cx.scene.spawn(Node::new("left").at(100.0, 100.0), half(0.0));
    cx.scene.spawn(Node::new("right").at(800.0, 700.0).rotation(0.5), half(0.5).zoom(0.7));
}

#[test]
fn cameras_see_the_same_whether_or_not_the_world_is_known_to_stand_still() {
    let rock = |side| png::encode("", &Pixels::new(side, side, Color::WHITE)).unwrap();
    let files = MemoryFiles::default().with("rock.png", rock(4));
    let [mut still, mut stirred] = [false, true].map(|stirs| {
        let screen = stage(spawn_world).updating(move |cx| {
            move_by(cx, "left", vec2(11.3, 7.0));
            move_by(cx, "right", vec2(-9.0, -3.6));
            if stirs {
                cx.scene.query::<&mut Transform>().for_each(drop);
            }
        });
        game(160, 80).assets(files.clone()).hot_reload(true).test(screen)
    });
    for round in 0..24 {
        if round == 12 {
            files.set("rock.png", rock(30));
        }
        let picture = still.step(2).picture();
        assert!(picture == stirred.step(2).picture(), "round {round}");
        assert!(ink(&picture).width > 120);
    }
}
