//! Questions are about the scene as it is.

use super::*;

/// The first thing straight down from high over `x`, and the height of its top.
fn top(cx: &mut Context, space: Space, x: f32, targets: Targets) -> Option<(NodeId, f32)> {
    let (from, to) = (vec3(x, 500.0, 0.0), vec3(x, -500.0, 0.0));
    match space {
        Flat => cx
            .physics()
            .cast_ray(flat(from), flat(to), targets)
            .map(|it| (it.node, -it.point.y.round())),
        Deep => {
            let hit = cx.physics3().cast_ray(from / METRE, to / METRE, targets)?;
            Some((hit.node, (hit.point.y * METRE).round()))
        }
    }
}

impl World {
    fn top(&mut self, x: f32) -> Option<(NodeId, f32)> {
        let space = self.space;
        self.cx(|cx| top(cx, space, x, Targets::SOLIDS))
    }
}

#[test]
fn a_ray_finds_what_init_has_just_spawned() {
    for space in [Flat, Deep] {
        let screen = stage(move |cx| {
            let (floor, hero) = (floor().spawn(cx, space), hero(0.0, 30.0).spawn(cx, space));
            let found = [Targets::ALL, Targets::ALL.except(hero)].map(|it| top(cx, space, 0.0, it));
            cx.state.insert(found == [Some((hero, 37.0)), Some((floor, 0.0))]);
        });
        assert_eq!(game(8, 8).test(screen).state::<Stage, bool>(), Some(&true));
    }
}

#[test]
fn a_ray_follows_each_change_before_the_next_step() {
    for space in [Flat, Deep] {
        for role in [Role::Fixed, Role::Kinematic, Role::Dynamic, Role::Character] {
            let mut world = World::new(space);
            let floor = Some((world.add(floor()), 0.0));
            let node = world.add(Thing { role, ..hero(0.0, 7.0) });
            assert_eq!(world.step(5).top(0.0), Some((node, 14.0)));
            world.put(node, vec3(30.0, 50.0, 0.0));
            assert_eq!([world.top(0.0), world.top(30.0)], [floor, Some((node, 57.0))]);
            world.reshape(node, &Form::Ball(20.0).at(0.0, 0.0));
            assert_eq!(world.top(30.0), Some((node, 70.0)));
            assert_eq!(world.overlapping(&Form::Ball(1.0).at(45.0, 50.0)), [node]);
            world.cx(|cx| cx.scene.set_enabled(node, false));
            assert_eq!(world.top(30.0), floor);
            world.cx(|cx| cx.scene.set_enabled(node, true));
            assert_eq!(world.step(1).top(30.0), Some((node, 70.0)));

            let child = world.add(slab(4.0, 4.0).at(100.0, 0.0));
            world.cx(|cx| cx.scene.reparent(child, Some(node), Keep::Local)).unwrap();
            assert_eq!(world.top(130.0), Some((child, 52.0)));
            world.step(1).put(node, vec3(-200.0, 90.0, 0.0));
            assert_eq!([world.top(130.0), world.top(-100.0)], [floor, Some((child, 92.0))]);
            world.step(1).cx(|cx| cx.scene.despawn(node));
            assert_eq!([world.top(-200.0), world.top(-100.0)], [floor; 2]);
        }
    }
}

#[test]
fn a_ray_follows_a_tile_that_has_just_been_set() {
    let mut world = World::new(Flat);
    let map = TileMap::new(crate::stage::image(16, 16, |_, _| Color::BLACK), 16, 16);
    let node = world
        .cx(|cx| cx.scene.spawn(Node::default(), (map, Collider::tiles(TileShapes::all_solid()))));
    let set = |world: &mut World, x, id| {
        world.cx(|cx| {
            cx.scene.get_mut::<TileMap>(node).unwrap().tiles.set(ivec2(x, 1), Tile::new(id))
        })
    };
    set(&mut world, 0, 1);
    set(&mut world, 50, 1);
    assert_eq!(world.top(8.0), Some((node, -16.0)));
    set(world.step(1), 0, 0);
    assert_eq!([world.top(8.0), world.top(808.0)], [None, Some((node, -16.0))]);
}

#[test]
fn asking_changes_nothing() {
    for space in [Flat, Deep] {
        let [quiet, curious] = [false, true].map(|asks| {
            let mut world = World::new(space);
            let lift = world.add(floor().moving(Role::Kinematic, 0.0, 0.0));
            let ball = world.add(Form::Ball(5.0).at(0.0, 9.0).dynamic());
            for tick in 0..60 {
                world.put(lift, Vec3::Y * 30.0);
                assert!(!asks || world.top(50.0) == Some((lift, 40.0)));
                world.put(lift, vec3(tick as f32, -10.0, 0.0));
                world.step(1);
            }
            (world.at(ball), world.game.state_hash())
        });
        assert_eq!(quiet, curious);
    }
}
