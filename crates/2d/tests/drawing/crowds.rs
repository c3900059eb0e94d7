//! What is drawn in quicker ways when there is much of it.

use crate::stage::*;
use footlight::prelude::*;

/// Each of `nodes` in a game, or else painted one by one in order of z.
fn picture<D: footlight::Drawable + Bundle>(
    nodes: &[(Transform, D)],
    one_by_one: bool,
) -> footlight::Pixels {
    let mut nodes = nodes.to_vec();
    let screen = if one_by_one {
        nodes.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        stage(|_| {}).drawing(move |canvas| nodes.iter().for_each(|(at, it)| canvas.paint(it, *at)))
    } else {
        stage(move |cx| {
            nodes.iter().for_each(|node| _ = cx.scene.spawn(Node::default(), node.clone()))
        })
    };
    let mut game = game(200, 200).test(screen);
    let first = game.picture();
    assert!(game.step(1).picture() == first, "the second frame is another");
    first
}

#[test]
fn a_crowd_of_sprites_looks_as_it_does_one_by_one_whatever_odd_ones_are_in_it() {
    let mut rng = Rng::new(1);
    let images =
        [Color::RED, Color::GREEN, Color::BLUE].map(|it| image(3, 3, |_, _| it.with_alpha(0.6)));
    for levels in [1, 5] {
        let sprite = |_| {
            let at = Transform::at(rng.range(-50.0..200.0), rng.range(0.0..200.0));
            let sprite =
                Sprite::new(images[if rng.chance(0.001) { 2 } else { rng.range(0..2) }].clone());
            let blend = if rng.chance(0.02) { Blend::Add } else { Blend::Normal };
            (Transform { z: rng.range(0..levels) as f32, ..at }, sprite.blend(blend))
        };
        let nodes = Vec::from_iter((0..17_000).map(sprite));
        assert!(picture(&nodes, false) == picture(&nodes, true));
    }
}

#[test]
fn many_copies_of_a_shape_are_within_a_fraction_of_a_pixel_of_its_triangles() {
    let mut rng = Rng::new(1);
    let arrow =
        Shape::polygon([vec2(6.0, 0.0), vec2(-5.0, 5.0), vec2(-2.0, 0.0), vec2(-5.0, -5.0)]);
    let shape = |index: u32| {
        let at = uvec2(index % 12, index / 12).as_vec2() * 16.0 + rng.range(10.0..11.0);
        let shape = if index.is_multiple_of(2) {
            Shape::circle(rng.range(2.0..6.0))
        } else {
            arrow.clone()
        };
        (Transform::new(at), shape.fill(Color::RED).stroke(1.5, Color::GREEN))
    };
    let nodes = Vec::from_iter((0..144).map(shape));
    let [quick, slow] = [false, true].map(|one_by_one| picture(&nodes, one_by_one));
    let channels = quick.rgba().as_flattened().iter().zip(slow.rgba().as_flattened());
    // A quarter of a pixel's coverage is 64.
    let worst = channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!((1..=80).contains(&worst), "{worst}");
}
