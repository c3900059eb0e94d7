//! What a node inherits from those above it, and which node the pointer picks.

use crate::stage::*;
use footlight::prelude::*;

fn square(color: Color) -> Rectangle {
    Rectangle::new(10.0, 10.0, color).anchor(0.0, 0.0)
}

/// What `pick` finds at `pixel` on the first tick.
#[derive(Clone, Debug)]
struct Picked(Vec<String>);

pub fn picked(game: Game, screen: Stage, pixel: Vec2) -> Vec<String> {
    let screen = screen.updating(move |cx| {
        let tags =
            cx.pick_all(pixel).iter().map(|&node| cx.scene.tag(node).unwrap().to_owned()).collect();
        cx.state.insert(Picked(tags));
    });
    game.test(screen).step(1).state::<Stage, Picked>().unwrap().0.clone()
}

#[test]
fn opacities_multiply_and_clips_intersect_down_any_tree() {
    for seed in 0..20 {
        let screen = stage(move |cx| {
            let (mut rng, mut nodes) = (fastrand::Rng::with_seed(seed), Vec::new());
            for column in 0..40 {
                let node = rng
                    .choice(&nodes)
                    .map_or(Node::default(), |&parent| Node::default().child_of(parent));
                let node = cx.scene.spawn(
                    node,
                    Rectangle::new(1.0, 8.0, Color::WHITE).anchor(-column as f32, 0.0),
                );
                nodes.push(node);
                match rng.u32(0..6) {
                    0 => cx.scene.insert(node, Opacity(0.5)),
                    1 => {
                        cx.scene.insert(node, Clip(Rect::new(0.0, 0.0, 40.0, rng.u32(1..8) as f32)))
                    }
                    2 => cx.scene.insert(node, YSort),
                    _ => {}
                }
            }
            cx.scene.despawn(nodes[rng.usize(30..40)]);
            cx.state.insert(nodes);
        });
        let mut game = game(40, 8).test(screen);
        let (picture, scene) = (game.picture(), game.scene::<Stage>());
        for (x, &node) in (0..).zip(game.state::<Stage, Vec<NodeId>>().unwrap()) {
            let lineage = || std::iter::successors(Some(node), |&node| scene.parent(node));
            let opacity: f32 =
                lineage().filter_map(|node| scene.get(node)).map(|Opacity(o)| o).product();
            let height = lineage()
                .filter_map(|node| scene.get(node))
                .fold(8.0, |h, Clip(clip)| clip.max.y.min(h));
            for y in 0..8 {
                let shown = scene.contains(node) && (y as f32) < height;
                let expected = if shown { (opacity * 255.0).round() as u8 } else { 0 };
                assert_eq!(picture.get(x, y).unwrap().r, expected, "seed {seed} at {x}, {y}");
            }
        }
    }
}

#[test]
fn y_sorting_moves_each_child_with_its_subtree_and_picking_agrees() {
    let screen = stage(|cx| {
        let crowd = cx.scene.spawn(Node::new("crowd"), YSort);
        let front =
            cx.scene.spawn(Node::new("front").at(0.0, 4.0).child_of(crowd), square(Color::RED));
        cx.scene.spawn(Node::new("hat").at(5.0, -4.0).child_of(front), square(Color::YELLOW));
        cx.scene.spawn(
            Node::new("back").at(0.0, 2.0).child_of(crowd),
            Shape::circle(20.0).fill(Color::BLUE),
        );
        cx.scene.spawn(Node::new("later").at(8.0, 0.0), square(Color::GREEN));
    });
    let picture = game(20, 20).test(screen.clone()).picture();
    let seen = [(2, 2), (2, 5), (6, 2), (9, 5)].map(|(x, y)| picture.get(x, y).unwrap());
    assert_eq!(seen, [Color::BLUE, Color::RED, Color::YELLOW, Color::GREEN]);
    assert_eq!(
        picked(game(20, 20), screen.clone(), vec2(9.0, 5.0)),
        ["later", "hat", "front", "back"]
    );
    assert!(picked(game(20, 20), screen, vec2(18.0, 18.0)).is_empty());
}

#[test]
fn overlays_are_picked_as_they_are_drawn_below_or_above_a_y_sort() {
    for (sort_is_overlaid, top, color) in [(true, "low", Color::RED), (false, "high", Color::BLUE)]
    {
        let screen = stage(move |cx| {
            let crowd = cx.scene.spawn(Node::new("crowd"), YSort);
            let low = Node::new("low").at(0.0, 4.0).child_of(crowd);
            let low = cx.scene.spawn(low, square(Color::RED));
            let high = cx.scene.spawn(Node::new("high").child_of(crowd), square(Color::BLUE));
            for node in if sort_is_overlaid { vec![crowd] } else { vec![low, high] } {
                cx.scene.insert(node, Overlay::scaled(1.0));
            }
        });
        assert_eq!(game(20, 20).test(screen.clone()).picture().get(5, 6), Some(color));
        assert_eq!(picked(game(20, 20), screen, vec2(5.0, 6.0))[0], top);
    }
}

#[test]
fn parallax_scrolls_a_subtree_at_its_own_rate() {
    for (rate, left) in [(1.0, 10), (0.5, 30), (0.0, 50)] {
        let screen = stage(move |cx| {
            cx.scene.spawn(Node::new("camera").at(40.0, 0.0), Camera::new());
            let layer = cx.scene.spawn(Node::new("layer"), Parallax::new(rate, 1.0));
            cx.scene.spawn(Node::new("hill").child_of(layer), square(Color::WHITE));
        });
        assert_eq!(
            ink(&game(100, 40).test(screen.clone()).picture()),
            Region::new(left, 20, 10, 10)
        );
        assert_eq!(picked(game(100, 40), screen, vec2(left as f32 + 1.0, 21.0)), ["hill"]);
    }
}
