//! Bodies, and how they keep in step with their nodes.

use super::*;
use footlight::BodyKind;
use std::f32::consts::FRAC_PI_2;

#[test]
fn a_screen_has_no_physics_until_it_uses_some() {
    let mut lab = Lab::new();
    lab.spawn(at(0.0, 0.0), ());
    assert!(lab.game.state::<Stage, Physics>().is_none());
    lab.spawn(at(0.0, 0.0), block());
    assert_eq!(
        format!("{:?}", lab.physics()),
        "Physics(gravity=[0, 980], unit=32, substeps=4, bodies=1, colliders=1, joints=0, contacts=0)"
    );
}

#[test]
fn a_body_falls_rests_sleeps_and_falls_again_when_the_floor_goes() {
    let mut lab = Lab::with_floor();
    let block = lab.spawn(at(0.0, 0.0), block());
    assert_near(lab.step(19).get::<Body>(block).velocity, vec2(0.0, 196.0), 0.01);
    assert_near(lab.step(200).at(block), vec2(0.0, 92.0), 0.2);
    assert!(lab.get::<Body>(block).is_asleep());
    lab.act(|cx| cx.scene.despawn(cx.scene.find("floor").unwrap()));
    assert!(lab.step(50).at(block).y > 200.0);
}

#[test]
fn a_sleeping_body_obeys_its_velocity_a_teleport_and_new_gravity() {
    let mut lab = Lab::with_floor();
    let block = lab.spawn(at(0.0, 92.0), block());
    lab.step(100).edit(block, |body: &mut Body| body.velocity.y = -200.0);
    assert!(lab.step(10).at(block).y < 80.0);
    lab.step(200).act(move |cx| cx.scene.teleport(block, vec2(500.0, 0.0)));
    assert_near(lab.at(block), vec2(500.0, 0.0), 0.1);
    assert_near(lab.step(200).at(block), vec2(500.0, 92.0), 0.2);
    lab.set_gravity(vec2(0.0, -980.0));
    assert!(lab.step(20).at(block).y < 80.0);
}

#[test]
fn impulses_count_from_the_first_tick_and_forces_last_for_one() {
    let mut lab = Lab::new();
    lab.set_gravity(Vec2::ZERO);
    let (mut body, collider) = block();
    body.apply_impulse(vec2(2560.0, 0.0));
    let block = lab.spawn(at(0.0, 0.0), (body, collider));
    assert_eq!(lab.get::<Body>(block).mass(), 256.0);
    assert_near(lab.get::<Body>(block).velocity, vec2(10.0, 0.0), 1e-3);
    lab.edit(block, |body: &mut Body| body.apply_force(vec2(0.0, 25_600.0)));
    assert_near(lab.step(10).get::<Body>(block).velocity, vec2(10.0, 1.0), 1e-3);
    let top = lab.at(block) - vec2(0.0, 8.0);
    lab.edit(block, move |body: &mut Body| body.apply_impulse_at(vec2(256.0, 0.0), top));
    // 256 × 8, over the square's moment of 256 × 16² / 6.
    assert!((lab.get::<Body>(block).angular_velocity - 0.1875).abs() < 1e-3);
    assert!(lab.step(10).get::<Transform>(block).rotation > 0.015);
}

#[test]
fn a_body_under_a_moved_parent_starts_from_its_true_place() {
    let mut lab = Lab::with_floor();
    let block = lab.act(|cx| {
        let parent = cx.scene.spawn(Node::default().rotation(FRAC_PI_2).scale(2.0, 2.0), ());
        cx.scene.teleport(parent, vec2(300.0, -20.0));
        cx.scene.spawn(at(10.0, 0.0).child_of(parent), block())
    });
    assert_near(lab.at(block), vec2(300.0, 0.0), 0.1);
    assert_near(lab.step(200).at(block), vec2(300.0, 84.0), 0.2);
    assert!(
        lab.get::<Transform>(block).rotation.abs() < 0.01 && lab.get::<Body>(block).is_asleep()
    );
}

#[test]
fn a_body_is_not_dragged_by_the_body_above_it() {
    let mut lab = Lab::with_floor();
    let ball = lab.spawn(at(0.0, -50.0), Body::dynamic().gravity_scale(0.0));
    let block = lab.spawn(at(0.0, 142.0).child_of(ball), block());
    lab.step(100)
        .edit(ball, |body: &mut Body| *body = body.velocity(50.0, 0.0).angular_velocity(2.0));
    assert_near(lab.step(99).at(ball), vec2(50.0, -50.0), 0.1);
    assert_near(lab.at(block), vec2(0.0, 92.0), 0.2);
    assert!(lab.scene().world(block).unwrap().rotation().abs() < 0.01);
}

#[test]
fn reparenting_keeps_a_body_in_place_and_moves_a_collider_to_its_new_body() {
    let mut lab = Lab::with_floor();
    let shelf = lab.spawn(at(70.0, 30.0).rotation(1.0), ());
    let [a, b] = [0.0, 40.0].map(|x| lab.spawn(at(x, 92.0), block()));
    let part = lab.spawn(at(0.0, -16.0).child_of(a), Collider::rect(8.0, 16.0));
    let masses = move |lab: &Lab| [a, b].map(|node| lab.get::<Body>(node).mass().round());
    assert_eq!(masses(&lab), [384.0, 256.0]);
    lab.act(move |cx| cx.scene.reparent(part, Some(b), Keep::Local)).unwrap();
    lab.act(move |cx| cx.scene.reparent(b, Some(shelf), Keep::World)).unwrap();
    assert_eq!(masses(&lab), [256.0, 384.0]);
    assert_near(lab.step(50).at(b), vec2(40.0, 92.0), 0.2);
    let hit = lab.physics().cast_ray(vec2(40.0, 0.0), vec2(40.0, 200.0), Targets::ALL).unwrap();
    assert_eq!((hit.node, hit.body), (part, b));
}

#[test]
fn a_mirrored_body_mirrors_its_colliders_and_stays_mirrored() {
    let mut lab = Lab::with_floor();
    let block = lab.spawn(at(0.0, 80.0), block());
    let sword = lab.spawn(at(20.0, 0.0).child_of(block), Collider::circle(4.0).sensor());
    lab.edit(block, |transform: &mut Transform| transform.scale.x = -1.0);
    assert_eq!(lab.step(100).physics().at_point(vec2(-20.0, 92.0), Targets::ALL), [sword]);
    assert!(lab.get::<Transform>(block).rotation.abs() < 0.01);
}

#[test]
fn changed_disabled_and_removed_components_take_effect() {
    let mut lab = Lab::with_floor();
    let block = lab.spawn(at(0.0, 92.0), block());
    lab.step(100).edit(block, |collider: &mut Collider| *collider = Collider::circle(4.0));
    assert_near(lab.step(100).at(block), vec2(0.0, 96.0), 0.2);

    lab.edit(block, |body: &mut Body| body.velocity.y = -300.0);
    lab.step(10).act(move |cx| cx.scene.set_enabled(block, false));
    let parked = lab.at(block);
    assert_eq!(lab.step(20).at(block), parked);
    assert_eq!(lab.physics().at_point(parked, Targets::ALL), []);
    lab.act(move |cx| cx.scene.set_enabled(block, true));
    assert!(lab.at(block).y < parked.y - 1.0, "it goes on with the speed that it had");

    lab.edit(block, |body: &mut Body| body.kind = BodyKind::Fixed);
    let pinned = lab.at(block);
    assert_eq!(lab.step(20).at(block), pinned);
    lab.act(move |cx| cx.scene.remove::<Body>(block));
    assert_eq!(lab.step(20).physics().at_point(pinned, Targets::ALL), [block]);
    lab.act(move |cx| cx.scene.insert(block, Body::dynamic()));
    assert_near(lab.step(100).at(block), vec2(0.0, 96.0), 0.2);
}

#[test]
fn a_kinematic_body_carries_a_load_whether_moved_by_velocity_or_by_transform() {
    for by_velocity in [true, false] {
        let mut lab = Lab::new();
        let lift = lab.spawn(at(0.0, 104.0), (Body::kinematic(), Collider::rect(80.0, 8.0)));
        let block = lab.spawn(at(0.0, 92.0), block());
        lab.step(100);
        for _ in 0..100 {
            match by_velocity {
                true => lab.edit(lift, |body: &mut Body| body.velocity = vec2(30.0, -20.0)),
                false => lab.edit(lift, |at: &mut Transform| at.position += vec2(0.3, -0.2)),
            }
        }
        assert_near(lab.at(lift), vec2(30.0, 84.0), 0.01);
        assert_near(lab.at(block), vec2(30.0, 72.0), 1.5);
    }
}

#[test]
fn fast_bodies_do_not_pass_through_thin_walls_nor_bullets_through_bodies() {
    let mut lab = Lab::new();
    lab.set_gravity(Vec2::ZERO);
    lab.spawn(at(500.0, 0.0), Collider::rect(1.0, 50.0));
    let plank =
        lab.spawn(at(500.0, 200.0), (Body::dynamic(), Collider::rect(2.0, 50.0).density(100.0)));
    let shot = Body::dynamic().velocity(9000.0, 0.0);
    let stone = lab.spawn(at(0.0, 0.0), (shot, Collider::circle(2.0)));
    let bullet = lab.spawn(at(0.0, 200.0), (shot.bullet(), Collider::circle(2.0)));
    assert!(lab.step(20).at(stone).x < 500.0 && lab.at(bullet).x < lab.at(plank).x);
    assert!(lab.at(plank).x > 500.5);
}

#[test]
fn a_ball_bounces_and_a_concave_polygon_keeps_its_hollow() {
    let mut lab = Lab::with_floor();
    let ball = lab.spawn(at(200.0, -4.0), (Body::dynamic(), Collider::circle(4.0).bounce(0.8)));
    let cup = [(-20, 0), (-14, 0), (-14, 30), (14, 30), (14, 0), (20, 0), (20, 36), (-20, 36)];
    lab.spawn(
        at(0.0, 64.0),
        (Body::dynamic(), Collider::polygon(cup.map(|at| IVec2::from(at).as_vec2()))),
    );
    let block = lab.spawn(at(0.0, 30.0), block());
    lab.step(50);
    let peak = (0..60).map(|_| lab.step(1).at(ball).y).fold(f32::MAX, f32::min);
    assert!((96.0 - peak - 64.0).abs() < 5.0, "{peak}");
    assert_near(lab.at(block), vec2(0.0, 86.0), 0.5);
}

#[test]
fn a_one_way_platform_lets_bodies_up_and_not_down() {
    for speed in [420.0, 1500.0] {
        let mut lab = Lab::new();
        lab.spawn(at(0.0, 2.0), Collider::rect(100.0, 4.0).one_way());
        let (body, collider) = block();
        let block = lab.spawn(at(0.0, 60.0), (body.velocity(0.0, -speed), collider));
        assert_near(lab.step(450).at(block), vec2(0.0, -8.0), 0.5);
    }
}

#[test]
fn a_clone_of_the_world_and_scene_runs_on_exactly_as_they_do() {
    let mut lab = Lab::new();
    lab.spawn_map(at(-64.0, 60.0), &["#      #", "#\\ -- /#", "########"]);
    let hero = lab.spawn(at(-30.0, 40.0), (Character::new(), Collider::rect(10.0, 14.0)));
    let mut last = None;
    for index in 0..24 {
        let node =
            at((index % 4 * 19 - 30) as f32, (index / 4 * -20) as f32).rotation(index as f32);
        let node = lab.spawn(node, block());
        if index % 4 == 1 {
            lab.act(move |cx| cx.scene.insert(node, Joint::rope(last, 30.0)));
        }
        last = Some(node);
    }
    lab.edit(hero, |hero: &mut Character| hero.velocity.x = 60.0);
    let saved = lab.step(20).act(|cx| (cx.scene.clone(), cx.state.clone()));
    let first = format!("{:?}", lab.step(200).scene());
    lab.act(|cx| (*cx.scene, *cx.state) = saved);
    assert_eq!(format!("{:?}", lab.step(200).scene()), first);
}

#[test]
fn the_debug_view_outlines_colliders_only_when_it_is_on() {
    let mut lab = Lab::new();
    lab.spawn(at(100.0, 100.0), Collider::rect(40.0, 20.0));
    assert!(crate::stage::ink(&lab.game.picture()).is_empty());
    lab.act(|cx| cx.state.get_or_default::<Physics>().debug = true);
    assert_eq!(crate::stage::ink(&lab.game.picture()), Region::new(79, 89, 42, 22));
    lab.act(|cx| cx.state.get_or_default::<Physics>().debug = false);
    assert!(crate::stage::ink(&lab.game.picture()).is_empty());
    lab.act(|cx| cx.settings.set("physics.debug", true));
    assert!(!crate::stage::ink(&lab.game.picture()).is_empty());
}
