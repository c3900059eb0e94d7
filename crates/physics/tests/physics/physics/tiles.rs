//! Colliders from tile maps.

use super::*;
use crate::stage::game;
use footlight::testing::Harness;

#[test]
fn nothing_catches_on_the_seams_of_a_floor_or_a_wall() {
    // Each tile is a polygon of its own, so there is a seam at every cell as well as every chunk.
    let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    for (way, down) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let (square_puck, round_puck) = (Collider::rect(16.0, 16.0), Collider::circle(8.0));
        for (shape, ticks) in [(square_puck.clone(), 400), (square_puck, 100), (round_puck, 400)] {
            let mut lab = Lab::new();
            lab.set_gravity(down * 2000.0);
            let mut map = TileMap::new(image(1, 1, |_, _| Color::BLACK), 16, 16);
            (-40..70).for_each(|cell| map.tiles.set(way.as_ivec2() * cell, Tile::new(1)));
            lab.spawn(at(0.0, 0.0), (map, Collider::tiles(TileShapes::new().polygon(1, square))));
            let speed = way * 80_000.0 / ticks as f32;
            let body = Body::dynamic().velocity(speed.x, speed.y);
            let puck = lab.spawn(
                Node::default().position(way * -100.0 - down * 8.0),
                (body, shape.friction(0.0)),
            );
            assert_near(lab.step(ticks - 1).get::<Body>(puck).velocity, speed, 3.0);
            assert_near(lab.at(puck), way * 700.0 - down * 8.0, 8.0);
            assert_eq!(lab.contacts().len(), 1, "it touches the map once, all the way");
        }
    }
}

#[test]
fn bodies_thrown_about_a_room_of_tiles_stay_in_it() {
    let mut lab = Lab::new();
    lab.spawn_map(
        at(0.0, 0.0),
        &["########", "#      #", "#      #", "#      #", "#  #  /#", "########"],
    );
    let mut rng = fastrand::Rng::with_seed(1);
    let blocks = [0, 1, 2, 3].map(|index| lab.spawn(at(30.0 + index as f32 * 20.0, 30.0), block()));
    for _ in 0..40 {
        for block in blocks {
            let velocity = (vec2(rng.f32(), rng.f32()) - 0.5) * 1200.0;
            lab.edit(block, move |body: &mut Body| body.velocity = velocity);
        }
        lab.step(20);
        let room = Rect::new(18.0, 18.0, 92.0, 60.0);
        assert!(blocks.iter().all(|&block| room.contains(lab.at(block))), "{:?}", lab.scene());
    }
}

#[test]
fn colliders_follow_the_tiles_as_they_change() {
    let mut lab = Lab::new();
    let map = lab.spawn_map(at(100.0, 0.0), &["###", "   ", "---"]);
    let block = lab.spawn(at(124.0, -8.0), (Body::dynamic(), Collider::rect(10.0, 16.0)));
    lab.step(100).edit(map, |map: &mut TileMap| map.tiles.set(ivec2(-50, 7), Tile::new(1)));
    assert!(lab.get::<Body>(block).is_asleep(), "an edit far away does not disturb it");
    assert_eq!(lab.physics().at_point(vec2(-692.0, 120.0), Targets::ALL), [map]);
    lab.edit(map, |map: &mut TileMap| map.tiles.set(ivec2(1, 0), Tile::EMPTY));
    assert_near(lab.step(100).at(block), vec2(124.0, 24.0), 0.3);
    lab.act(move |cx| cx.scene.remove::<TileMap>(map));
    assert!(lab.step(50).at(block).y > 100.0);
}

#[test]
fn a_flipped_tile_has_a_flipped_shape() {
    let mut lab = Lab::new();
    let map = lab.spawn_map(at(0.0, 0.0).scale(2.0, 2.0), &["/"]);
    let corners = |lab: &Lab| {
        let corners = [vec2(4.0, 8.0), vec2(28.0, 8.0), vec2(28.0, 24.0), vec2(4.0, 24.0)];
        corners.map(|point| !lab.physics().at_point(point, Targets::ALL).is_empty())
    };
    assert_eq!(corners(&lab), [false, true, true, false]);
    lab.edit(map, |map: &mut TileMap| map.tiles.set(IVec2::ZERO, Tile::new(3 | 1 << 31)));
    assert_eq!(corners(&lab), [true, false, false, true]);
}

#[test]
fn a_child_of_the_map_makes_other_tiles_a_sensor() {
    let mut lab = Lab::new();
    let map = lab.spawn_map(at(0.0, 0.0), &["   ", "###"]);
    lab.edit(map, |map: &mut TileMap| map.tiles.set(ivec2(1, 0), Tile::new(9)));
    let spikes = lab.spawn(
        Node::default().child_of(map),
        Collider::tiles(TileShapes::new().solid([9])).sensor(),
    );
    let block = lab.spawn(at(24.0, -20.0), block());
    assert_eq!(lab.step(50).physics().touching(block), [map, spikes]);
}

#[test]
fn a_crate_slides_through_a_tunnel_of_its_own_height() {
    let mut lab = Lab::new();
    lab.spawn_map(at(0.0, 0.0), &["   ####   ", "", "##########"]);
    let puck =
        lab.spawn(at(16.0, 24.0), (Body::dynamic(), Collider::rect(16.0, 16.0).friction(0.0)));
    lab.step(20).edit(puck, |body: &mut Body| body.velocity.x = 100.0);
    assert_near(lab.step(119).at(puck), vec2(136.0, 24.0), 1.0);
}

#[test]
fn a_crate_rests_on_slopes_ledges_and_in_corners_without_sinking() {
    let mut lab = Lab::new();
    lab.spawn_map(at(0.0, 0.0), &["  /#     #", " /##     #", "##########"]);
    let upright = (Body::dynamic().upright(), Collider::rect(8.0, 8.0).friction(4.0));
    let places = [vec2(20.0, 20.0), vec2(28.0, 12.0), vec2(67.0, -4.0), vec2(140.0, 28.0)];
    let blocks = places.map(|place| lab.spawn(at(place.x, place.y), upright.clone()));
    lab.step(200);
    for (block, place) in blocks.into_iter().zip(places) {
        assert_near(lab.at(block), place, 0.5);
    }
}

#[test]
fn tiles_have_the_shapes_drawn_in_tiled_and_follow_a_hot_reload() {
    let tmx = |orientation: &str, height: u32| {
        format!(
            r#"<map orientation="{orientation}" width="3" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>
            <tile id="0"><objectgroup><object x="0" y="0" width="16" height="{height}"/></objectgroup></tile>
            <tile id="1"><objectgroup><object x="0" y="12"><polyline points="0,0 16,0"/></object></objectgroup></tile>
            </tileset><layer name="a" width="3" height="1"><data encoding="csv">1,2,3</data></layer></map>"#
        )
    };
    let png = footlight::formats::png::encode(
        "",
        &footlight::Pixels::from_fn(48, 16, |_, _| Color::BLACK),
    );
    let files = footlight::MemoryFiles::default().with("a.png", png.unwrap());
    let files = files.with("a.tmx", tmx("orthogonal", 16)).with("b.tmx", tmx("isometric", 16));
    let start = |path: &'static str, shapes: TileShapes| {
        let play = stage(move |cx| {
            MapSpawner::new(cx.assets.load(path)).spawn(cx, Node::new("map")).unwrap();
            cx.scene.insert(cx.scene.find("a").unwrap(), Collider::tiles(shapes.clone()));
        });
        let loading = stage(move |cx| _ = cx.assets.load::<Map>(path));
        let loading = loading.updating(move |cx| cx.screens.push(play.clone()));
        game(16, 16).assets(files.clone()).hot_reload(true).test(loading)
    };
    let undersides = |game: &mut Harness, xs: [f32; 3]| {
        let physics = game.step(60).state::<Stage, Physics>().unwrap();
        xs.map(|x| {
            Some(physics.cast_ray(vec2(x, 64.0), vec2(x, 0.0), Targets::ALL)?.point.y.round())
        })
    };
    let mut game = start("a.tmx", TileShapes::from_editor());
    assert_eq!(undersides(&mut game, [8.0, 24.0, 40.0]), [Some(16.0), Some(12.0), None]);
    files.set("a.tmx", tmx("orthogonal", 5));
    assert_eq!(undersides(&mut game, [8.0, 24.0, 40.0]), [Some(5.0), Some(12.0), None]);
    let mut game = start("b.tmx", TileShapes::all_solid());
    assert_eq!(undersides(&mut game, [4.0, 12.0, 28.0]), [Some(12.0), Some(20.0), Some(28.0)]);
}
