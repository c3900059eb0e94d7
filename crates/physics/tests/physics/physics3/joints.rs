//! Joints.

use super::*;

#[test]
fn a_hinge_turns_about_its_axis_by_its_motor_as_far_as_its_limit() {
    let mut lab = Lab::new();
    let hinge = Joint3::hinge(None, Vec3::Y).anchor(-1.0, 0.0, 0.0).motor(1.0, f32::INFINITY);
    let door = (Body3::dynamic(), Collider3::cuboid(2.0, 1.0, 0.2), hinge.limits(0.0, FRAC_PI_2));
    let door = lab.put(at(1.0, 0.0, 0.0), door);
    assert_near(lab.step(30).get::<Body3>(door).angular_velocity, Vec3::Y, 0.05);
    assert_near(lab.step(200).at(door), Vec3::NEG_Z, 0.03);
}

#[test]
fn a_ball_joint_swings_any_way_and_a_slider_only_along_its_line() {
    let mut lab = Lab::new();
    let bob = (Body3::dynamic().velocity(0.0, 0.0, 2.0), Collider3::ball(0.3));
    let bob = lab.put(at(2.0, 0.0, 0.0), (bob.0, bob.1, Joint3::ball(None).anchor(-2.0, 0.0, 0.0)));
    let path: Vec<_> = (0..120).map(|_| lab.step(1).at(bob)).collect();
    assert!(path.iter().all(|at| (at.length() - 2.0).abs() < 0.02));
    assert!(path.iter().any(|at| at.z > 0.5) && path.iter().any(|at| at.x < -1.0));

    let place = at(9.0, 0.0, 0.0).rotation(Quat::from_rotation_x(PI / 4.0));
    let sledge =
        lab.put(place, (block().0, block().1, Joint3::slider(None, Vec3::Z).limits(-1.0, 2.0)));
    assert_near(lab.step(200).at(sledge), place.position - place.forward() * 2.0, 0.02);
}

#[test]
fn ropes_springs_and_fixed_joints_hold_until_the_other_end_goes() {
    let mut lab = Lab::new();
    let hooks = [0.0, 5.0, 10.0].map(|x| lab.put(at(x, 0.0, 0.0), Body3::fixed()));
    let joints = [
        Joint3::rope(hooks[0], 3.0),
        Joint3::spring(hooks[1], 2.0, 5.0, 1.0),
        Joint3::fixed(hooks[2]),
    ];
    let loads = [0, 1, 2].map(|index| {
        lab.put(at(index as f32 * 5.0, -1.0, 0.0), (block().0, block().1, joints[index]))
    });
    lab.step(200);
    for (index, depth) in [3.0, 2.01, 1.0].into_iter().enumerate() {
        assert_near(lab.at(loads[index]), vec3(index as f32 * 5.0, -depth, 0.0), 0.02);
    }
    lab.act(move |cx| hooks.map(|hook| cx.scene.despawn(hook)));
    lab.step(100);
    assert!(loads.iter().all(|&load| lab.at(load).y < -5.0));
}
