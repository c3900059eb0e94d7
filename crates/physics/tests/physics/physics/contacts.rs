//! Contact events, sensors and layers.

use super::*;

fn phases(contacts: &[Contact]) -> Vec<bool> {
    contacts.iter().map(|contact| contact.began).collect()
}

#[test]
fn a_landing_says_where_which_way_and_how_hard_and_a_despawn_ends_it() {
    let mut lab = Lab::with_floor();
    let floor = lab.scene().find("floor").unwrap();
    let ball = lab.spawn(at(30.0, -4.0), (Body::dynamic(), Collider::circle(4.0)));
    let [landing] = lab.step(200).contacts()[..] else { panic!("one contact") };
    let landing = landing.seen_from(ball).unwrap();
    assert!(landing.began && !landing.sensor && landing.nodes == [ball, floor]);
    assert_near(landing.normal, Vec2::Y, 1e-3);
    assert_near(landing.point, vec2(30.0, 100.0), 1.5);
    assert!((landing.strength - (2.0_f32 * 980.0 * 100.0).sqrt()).abs() < 15.0, "{landing:?}");
    assert_eq!(lab.physics().touching(floor), [ball]);

    lab.act(move |cx| cx.scene.despawn(ball));
    let [end] = lab.step(1).contacts()[..] else { panic!("one contact") };
    assert!(!end.began && end.seen_from(ball).unwrap().nodes == [ball, floor]);
}

#[test]
fn a_contact_ends_when_a_node_is_disabled_and_outlasts_a_change_of_friction() {
    let mut lab = Lab::with_floor();
    let block = lab.spawn(at(0.0, 92.0), block());
    lab.step(100).edit(block, |collider: &mut Collider| collider.friction = 0.1);
    assert_eq!(phases(&lab.step(100).contacts()), [true]);
    lab.act(move |cx| cx.scene.set_enabled(block, false));
    assert_eq!(phases(&lab.step(1).contacts()), [false]);
}

#[test]
fn a_node_that_takes_a_despawned_ones_slot_has_contacts_of_its_own() {
    let mut lab = Lab::with_floor();
    let old = lab.spawn(at(0.0, 92.0), block());
    lab.step(5).contacts();
    let new = lab.act(move |cx| {
        cx.scene.despawn(old);
        cx.scene.spawn(at(0.0, 92.0), block())
    });
    let contacts = lab.step(2).contacts();
    let found: Vec<_> = contacts.iter().map(|contact| (contact.began, contact.nodes[1])).collect();
    assert_eq!(found, [(true, new), (false, old)]);
}

#[test]
fn a_sensor_sees_slow_and_fast_bodies_pass_and_stops_neither() {
    for speed in [100.0, 8000.0] {
        let mut lab = Lab::new();
        lab.set_gravity(Vec2::ZERO);
        lab.spawn(at(40.0, 0.0), Collider::rect(2.0, 40.0).sensor());
        let ball =
            lab.spawn(at(0.0, 0.0), (Body::dynamic().velocity(speed, 0.0), Collider::circle(2.0)));
        let contacts = lab.step(60).contacts();
        assert!(phases(&contacts) == [true, false] && contacts[0].sensor, "{contacts:?}");
        assert_eq!(lab.get::<Body>(ball).velocity.x, speed);
    }
}

#[test]
fn between_finds_components_on_colliders_or_their_bodies() {
    #[derive(Clone, Debug)]
    struct Coin;
    let mut lab = Lab::new();
    let coin = lab.spawn(at(0.0, 0.0), (Coin, Collider::circle(4.0).sensor()));
    let body = lab.spawn(at(0.0, 0.0), Body::dynamic());
    lab.spawn(at(0.0, 0.0).child_of(body), Collider::circle(4.0));
    let contact = lab.step(1).contacts()[0];
    assert_eq!(contact.between::<Body, Coin>(lab.scene()), Some((body, coin)));
    assert_eq!(contact.between::<Coin, Coin>(lab.scene()), None);
}

#[test]
fn colliders_meet_only_if_each_is_in_the_others_mask() {
    let mut lab = Lab::new();
    lab.spawn(at(0.0, 120.0), Collider::rect(400.0, 40.0).layers(1).mask(2 | 4));
    let falls = [(2, 1), (4, 2), (8, 1)].map(|(layers, mask)| {
        let (body, collider) = block();
        let block =
            lab.spawn(at(layers as f32 * 20.0, 92.0), (body, collider.layers(layers).mask(mask)));
        lab.step(50).at(block).y > 150.0
    });
    assert_eq!(falls, [false, true, true]);
}
