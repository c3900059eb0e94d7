//! Each kind of joint.

use super::*;

fn hang(lab: &mut Lab, node: Node, joint: Joint) -> NodeId {
    let (body, collider) = block();
    lab.spawn(node, (body, collider, joint))
}

#[test]
fn a_fixed_joint_holds_until_it_or_the_other_node_is_gone() {
    let mut lab = Lab::new();
    let post = lab.spawn(at(0.0, 0.0), Body::fixed());
    let a = hang(&mut lab, at(20.0, 0.0).rotation(0.5), Joint::fixed(post));
    let b = hang(&mut lab, at(100.0, 0.0), Joint::fixed(None));
    assert_near(lab.step(100).at(a), vec2(20.0, 0.0), 0.2);
    assert_near(lab.at(b), vec2(100.0, 0.0), 0.2);
    assert!((lab.get::<Transform>(a).rotation - 0.5).abs() < 0.01);
    lab.act(move |cx| (cx.scene.despawn(post), cx.scene.remove::<Joint>(b)));
    assert!(lab.step(50).at(a).y > 100.0 && lab.at(b).y > 100.0);
}

#[test]
fn a_hinge_swings_about_its_anchor_as_far_as_its_limit() {
    let mut lab = Lab::new();
    let door =
        hang(&mut lab, at(40.0, 0.0), Joint::hinge(None).anchor(-40.0, 0.0).limits(-0.1, 0.5));
    assert_near(lab.step(200).at(door), Vec2::from_angle(0.5) * 40.0, 0.5);
}

#[test]
fn a_motor_turns_at_its_speed_unless_it_is_too_weak() {
    let mut lab = Lab::new();
    let arm = Joint::hinge(None).anchor(-40.0, 0.0);
    let strong = hang(&mut lab, at(40.0, 0.0), arm.motor(-1.0, f32::INFINITY));
    let weak = hang(&mut lab, at(240.0, 0.0), arm.motor(-1.0, 1000.0));
    assert_near(lab.step(48).at(strong), Vec2::from_angle(-0.5) * 40.0, 0.8);
    assert!(lab.at(weak).y > 10.0);
    lab.edit(strong, |joint: &mut Joint| *joint = joint.motor(2.0, f32::INFINITY));
    assert!((lab.step(10).get::<Body>(strong).angular_velocity - 2.0).abs() < 0.05);
}

#[test]
fn a_slider_keeps_to_its_line_and_limits() {
    let mut lab = Lab::new();
    let bead =
        hang(&mut lab, at(0.0, 0.0), Joint::slider(None, vec2(3.0, 4.0)).limits(-10.0, 50.0));
    assert_near(lab.step(150).at(bead), vec2(30.0, 40.0), 0.5);
    lab.edit(bead, |joint: &mut Joint| *joint = joint.motor(-100.0, f32::INFINITY));
    assert_near(lab.step(100).at(bead), vec2(-6.0, -8.0), 0.5);
}

#[test]
fn bodies_that_already_touch_stop_colliding_when_their_joint_says_so() {
    let mut lab = Lab::new();
    let floor = lab.spawn(at(0.0, 120.0), (Body::fixed(), Collider::rect(400.0, 40.0)));
    let slider = Joint::slider(floor, Vec2::Y);
    let joined = lab.spawn(at(0.0, 92.0), block());
    let changed = hang(&mut lab, at(100.0, 92.0), slider.collide(true));
    assert_near(lab.step(20).at(changed), vec2(100.0, 92.0), 0.5);
    lab.act(move |cx| cx.scene.insert(joined, slider));
    lab.edit(changed, |joint: &mut Joint| joint.collide = false);
    assert!(lab.step(50).at(joined).y > 150.0 && lab.at(changed).y > 150.0);
}

#[test]
fn a_rope_is_slack_until_its_length_and_a_spring_sags_by_its_frequency() {
    let mut lab = Lab::new();
    let hook = lab.spawn(at(0.0, -10.0), ());
    let lamp = hang(&mut lab, at(0.0, 0.0), Joint::rope(hook, 60.0));
    assert!((lab.step(9).get::<Body>(lamp).velocity.y - 98.0).abs() < 0.1);
    assert_near(lab.step(100).at(lamp), vec2(0.0, 50.0), 0.5);
    let hook = lab.spawn(at(100.0, 0.0), ());
    let weight = hang(&mut lab, at(100.0, 20.0), Joint::spring(hook, 30.0, 2.0, 1.0));
    let sag = 980.0 / (2.0 * std::f32::consts::TAU).powi(2);
    assert_near(lab.step(200).at(weight), vec2(100.0, 30.0 + sag), 0.5);
}

#[test]
fn a_cart_drives_on_wheels_that_are_its_children() {
    let mut lab = Lab::with_floor();
    let cart = lab.act(|cx| {
        let cart = cx.scene.spawn(at(0.0, 88.0), (Body::dynamic(), Collider::rect(40.0, 8.0)));
        for x in [-16.0, 16.0] {
            let axle = Joint::hinge(cart).motor(10.0, f32::INFINITY);
            cx.scene
                .spawn(at(x, 6.0).child_of(cart), (Body::dynamic(), Collider::circle(6.0), axle));
        }
        cart
    });
    assert_near(lab.step(150).get::<Body>(cart).velocity, vec2(60.0, 0.0), 2.0);
    let wheel = lab.scene().children(cart).next().unwrap();
    assert_near(lab.get::<Transform>(wheel).position, vec2(-16.0, 6.0), 0.2);
}
