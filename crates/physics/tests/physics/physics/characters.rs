//! The character controller.

use super::*;

/// 12 wide and 16 tall.
fn hero() -> (Character, Collider) {
    (Character::new(), Collider::rect(12.0, 16.0))
}

impl Lab {
    /// Holds its speed across for `ticks`, and returns on how many of them it was on the ground.
    fn walk(&mut self, hero: NodeId, speed: f32, ticks: usize) -> usize {
        let grounded = (0..ticks).filter(|_| {
            self.edit(hero, move |hero: &mut Character| hero.velocity.x = speed);
            self.ground(hero).is_some()
        });
        grounded.count()
    }

    fn jump(&mut self, hero: NodeId, speed: f32) -> &mut Self {
        self.edit(hero, move |hero: &mut Character| hero.velocity.y = -speed);
        self
    }

    fn ground(&self, hero: NodeId) -> Option<NodeId> {
        self.get::<Character>(hero).ground().map(|ground| ground.node)
    }
}

#[test]
fn a_character_lands_flush_stops_at_a_wall_and_bumps_its_head() {
    let mut lab = Lab::with_floor();
    let wall = lab.spawn(at(60.0, 60.0), Collider::rect(20.0, 80.0));
    let roof = lab.spawn(at(0.0, 50.0), Collider::rect(200.0, 4.0));
    let hero = lab.spawn(at(0.0, 70.0), hero());
    assert_near(lab.step(50).at(hero), vec2(0.0, 92.0), 1e-3);
    assert_eq!(lab.walk(hero, 100.0, 60), 60);
    assert_near(lab.at(hero), vec2(44.0, 92.0), 1e-3);
    let state = *lab.get::<Character>(hero);
    assert_eq!(
        (state.velocity, state.wall().map(|wall| (wall.node, wall.normal))),
        (Vec2::ZERO, Some((wall, Vec2::NEG_X)))
    );
    let state = *lab.jump(hero, 9000.0).get::<Character>(hero);
    assert_eq!((state.velocity.y, state.ceiling().map(|ceiling| ceiling.node)), (0.0, Some(roof)));
    assert_near(lab.at(hero), vec2(44.0, 60.0), 1e-3);
}

#[test]
fn a_character_crosses_hills_at_full_speed_without_leaving_the_ground() {
    for (origin, speed) in [(0.0, 100.0), (0.0, 400.0), (0.0, 37.0), (30_000.0, 100.0)] {
        let mut lab = Lab::new();
        let rows = ["     /#\\      ", "    /###\\ /\\  ", "##--##########"];
        lab.spawn_map(at(origin, origin), &rows);
        let hero = lab.spawn(at(origin + 8.0, origin + 24.0), hero());
        let ticks = (20_000.0 / speed) as usize;
        lab.step(2);
        for (speed, end) in [(speed, 208.0), (-speed, 8.0)] {
            assert_eq!(lab.walk(hero, speed, ticks), ticks, "at {speed}");
            assert_near(lab.at(hero), vec2(end, 24.0) + origin, 0.5);
        }
    }
}

#[test]
fn a_character_stands_still_on_a_slope_and_slides_off_a_steep_one() {
    let mut lab = Lab::with_floor();
    lab.spawn(at(0.0, 100.0).rotation(0.7), Collider::rect(200.0, 10.0));
    let cliff = [vec2(300.0, 100.0), vec2(340.0, 0.0), vec2(340.0, 100.0)];
    lab.spawn(at(0.0, 0.0), Collider::polygon(cliff));
    let [still, sliding] = [-40.0, 325.0].map(|x| lab.spawn(at(x, -20.0), hero()));
    let landed = lab.step(100).at(still);
    assert_eq!((lab.step(200).at(still), landed.x), (landed, -40.0));
    assert_near(lab.at(sliding), vec2(294.0, 92.0), 1.0);
    lab.walk(sliding, 100.0, 50);
    assert_near(lab.at(sliding), vec2(294.0, 92.0), 1.0);
}

#[test]
fn a_character_walks_up_and_down_steps_but_not_walls_and_falls_off_ledges() {
    for speed in [5.0, 120.0] {
        let mut lab = Lab::with_floor();
        for (left, top) in [(10.0, 96.0), (20.0, 92.0), (30.0, 87.0)] {
            lab.spawn(at(left + 50.0, top + 10.0), Collider::rect(100.0, 20.0));
        }
        let hero = lab.spawn(at(0.0, 92.0), hero());
        let ticks = (3000.0 / speed) as usize;
        assert_eq!(lab.walk(hero, speed, ticks), ticks);
        assert_near(lab.at(hero), vec2(24.0, 84.0), 0.07);
        assert_eq!(lab.walk(hero, -speed, ticks), ticks);
        assert_near(lab.at(hero), vec2(-6.0, 92.0), 2.0 / 16.0);
        lab.act(move |cx| cx.scene.teleport(hero, vec2(130.0, 79.0)));
        assert!(lab.walk(hero, 100.0, 40) < 30);
    }
}

#[test]
fn a_character_fits_a_gap_of_its_own_size_and_slides_down_a_tiled_wall() {
    let mut lab = Lab::new();
    let mut rows = vec!["#####", "    #", "### #"];
    rows.extend(["  # #"; 40]);
    lab.spawn_map(at(0.0, 0.0), &rows);
    let hero = lab.spawn(at(8.0, 24.0), (Character::new(), Collider::rect(16.0, 16.0)));
    lab.walk(hero, 100.0, 48 + 110);
    let fallen = 0.5 * 980.0 * 1.1 * 1.1;
    assert_near(lab.at(hero), vec2(56.0, 24.0 + fallen), 20.0);
    assert!(lab.get::<Character>(hero).velocity.y > 1060.0);
}

#[test]
fn a_platform_carries_a_character_every_way() {
    for one_way in [false, true] {
        for velocity in [vec2(80.0, 0.0), vec2(0.0, -300.0), vec2(0.0, 600.0), vec2(-50.0, 70.0)] {
            let mut lab = Lab::new();
            let mut deck = Collider::rect(40.0, 8.0);
            deck.one_way = one_way;
            let lift = lab.spawn(at(0.0, 104.0), (Body::kinematic(), deck));
            let hero = lab.spawn(at(5.0, 92.0), hero());
            for velocity in [velocity, -velocity] {
                lab.edit(lift, move |body: &mut Body| body.velocity = velocity);
                for _ in 0..30 {
                    assert_eq!(lab.step(1).ground(hero), Some(lift));
                    assert_near(lab.at(hero) - lab.at(lift), vec2(5.0, -12.0), 0.02);
                }
                assert_near(lab.get::<Character>(hero).ground().unwrap().velocity, velocity, 0.1);
            }
        }
    }
}

#[test]
fn a_rising_one_way_platform_catches_a_falling_character_and_a_sinking_one_lets_it_drop() {
    let mut lab = Lab::new();
    let deck = Collider::rect(40.0, 4.0).one_way();
    let lift = lab.spawn(at(0.0, 200.0), (Body::kinematic().velocity(0.0, -400.0), deck));
    let hero = lab.spawn(at(0.0, 0.0), hero());
    assert_eq!(lab.step(60).ground(hero), Some(lift));
    lab.edit(lift, |body: &mut Body| body.velocity.y = 200.0);
    lab.step(5).edit(hero, Character::drop_through);
    assert!(lab.step(30).at(hero).y > lab.at(lift).y + 20.0);
}

#[test]
fn a_character_jumps_up_through_a_plank_and_drops_through_it_but_not_through_the_floor() {
    let mut lab = Lab::new();
    lab.spawn_map(at(0.0, 0.0), &["---", "---", "   ", "###"]);
    let hero = lab.spawn(at(24.0, 40.0), hero());
    assert_near(lab.jump(hero, 200.0).step(80).at(hero), vec2(24.0, 40.0), 1e-3);
    assert_near(lab.jump(hero, 350.0).step(80).at(hero), vec2(24.0, -8.0), 1e-3);
    for y in [8.0, 40.0, 40.0] {
        lab.edit(hero, Character::drop_through);
        assert_near(lab.step(50).at(hero), vec2(24.0, y), 1e-3);
    }
}

#[test]
fn a_moving_wall_shoves_a_character_and_crushes_it_against_another() {
    let mut lab = Lab::with_floor();
    lab.spawn(at(60.0, 60.0), Collider::rect(20.0, 80.0));
    let hero = lab.spawn(at(0.0, 92.0), hero());
    lab.spawn(
        at(-30.0, 60.0),
        (Body::kinematic().velocity(100.0, 0.0), Collider::rect(20.0, 80.0)),
    );
    assert_near(lab.step(49).at(hero), vec2(36.0, 92.0), 0.01);
    assert!(!lab.get::<Character>(hero).is_crushed());
    assert!(lab.step(12).get::<Character>(hero).is_crushed());
    assert_near(lab.at(hero), vec2(44.0, 92.0), 0.1);
}

#[test]
fn a_character_pushes_a_crate_to_a_wall_and_then_stands_on_it() {
    let mut lab = Lab::new();
    let floor = "#".repeat(40);
    lab.spawn_map(at(-400.0, 84.0), &[&format!("{:>40}", "#"), &floor]);
    let block = lab.spawn(at(30.0, 92.0), block());
    let hero = lab.spawn(at(0.0, 92.0), hero());
    assert_eq!(lab.walk(hero, 100.0, 100), 100);
    assert!(lab.at(hero).x > 90.0, "{}", lab.at(hero));
    lab.walk(hero, 100.0, 200);
    assert_near(lab.at(block), vec2(216.0, 92.0), 0.7);
    assert_near(lab.at(hero), vec2(202.0, 92.0), 0.7);
    assert!(lab.get::<Transform>(block).rotation.abs() < 0.02);

    lab.jump(hero, 250.0).walk(hero, 40.0, 40);
    lab.walk(hero, 0.0, 150);
    let rest = lab.at(hero);
    assert_near(lab.step(100).at(hero), rest, 0.01);
    assert_eq!(lab.ground(hero), Some(block));
    assert!((rest.y - 76.0).abs() < 0.3 && lab.get::<Body>(block).is_asleep());
}

#[test]
fn a_crate_that_is_too_heavy_stays_and_a_light_one_rests_on_a_characters_head() {
    let mut lab = Lab::with_floor();
    let safe =
        lab.spawn(at(30.0, 92.0), (Body::dynamic(), Collider::rect(16.0, 16.0).density(50.0)));
    let hero = lab.spawn(at(0.0, 92.0), hero());
    lab.walk(hero, 100.0, 100);
    assert_near(lab.at(safe), vec2(30.0, 92.0), 1.0);
    lab.walk(hero, 0.0, 1);
    let hat = lab.spawn(at(lab.at(hero).x, 0.0), (Body::dynamic(), Collider::rect(8.0, 8.0)));
    assert_near(lab.step(150).at(hat), lab.at(hero) - vec2(0.0, 12.0), 0.5);
    assert_near(lab.at(hero), vec2(16.0, 92.0), 1.0);
}

#[test]
fn a_characters_weight_tips_a_seesaw() {
    let mut lab = Lab::new();
    let hinge = Joint::hinge(None).limits(-0.3, 0.3);
    let seesaw = lab.spawn(at(0.0, 100.0), (Body::dynamic(), Collider::rect(100.0, 6.0), hinge));
    let hero = lab.step(100).spawn(at(35.0, 80.0), hero());
    assert!((lab.step(150).get::<Transform>(seesaw).rotation - 0.3).abs() < 0.02);
    assert_eq!(lab.ground(hero), Some(seesaw));
}

#[test]
fn sensors_and_contacts_see_a_character() {
    let mut lab = Lab::with_floor();
    let coin = lab.spawn(at(40.0, 92.0), Collider::circle(3.0).sensor());
    let hero = lab.spawn(at(0.0, -8.0), hero());
    let [landing] = lab.step(100).contacts()[..] else { panic!("one contact") };
    assert!((landing.strength - 443.0).abs() < 15.0, "{landing:?}");
    lab.walk(hero, 100.0, 80);
    let contacts = lab.contacts();
    let seen: Vec<_> = contacts.iter().map(|contact| (contact.began, contact.nodes)).collect();
    assert_eq!(seen, [(true, [coin, hero]), (false, [coin, hero])]);
    assert_eq!(lab.physics().at_point(lab.at(hero) + vec2(5.5, 0.0), Targets::ALL), [hero]);
}

#[test]
fn characters_block_each_other_unless_their_layers_say_not() {
    for (mask, end) in [(u32::MAX, 28.0), (1, 80.0)] {
        let mut lab = Lab::with_floor();
        let body = (Character::new(), Collider::capsule(12.0, 16.0).layers(2).mask(mask));
        let [a, b] = [0.0, 40.0].map(|x| lab.spawn(at(x, 92.0), body.clone()));
        lab.walk(a, 100.0, 80);
        assert_near(lab.at(a), vec2(end, 92.0), 0.01);
        assert_near(lab.at(b), vec2(40.0, 92.0), 0.01);
    }
}

#[test]
fn a_character_seen_from_above_slides_along_walls_and_pushes_crates_any_way() {
    let mut lab = Lab::new();
    lab.set_gravity(Vec2::ZERO);
    lab.spawn(at(0.0, -30.0), Collider::rect(400.0, 4.0));
    let block = lab
        .spawn(at(50.0, 20.0), (Body::dynamic().damping(10.0, 10.0), Collider::rect(16.0, 16.0)));
    let hero = lab.spawn(at(0.0, 0.0), (Character::top_down(), Collider::rect(12.0, 16.0)));
    let mut go = |velocity: Vec2, ticks| {
        (0..ticks)
            .for_each(|_| lab.edit(hero, move |hero: &mut Character| hero.velocity = velocity));
        (lab.at(hero), lab.at(block))
    };
    assert_near(go(vec2(100.0, -100.0), 50).0, vec2(50.0, -20.0), 0.01);
    assert!(go(vec2(0.0, 100.0), 100).1.y > 80.0);
}

#[test]
fn a_character_spawned_in_the_floor_comes_out_on_top() {
    let mut lab = Lab::with_floor();
    let hero = lab.spawn(at(0.0, 100.0), hero());
    assert_near(lab.step(1).at(hero), vec2(0.0, 92.0), 1e-3);
}

#[test]
fn a_character_that_runs_wild_never_enters_a_wall_or_sticks() {
    let mut lab = Lab::new();
    let rows =
        ["##########", "#        #", "# --  #  #", "#    /#  #", "#\\/\\/##\\ #", "##########"];
    lab.spawn_map(at(0.0, 0.0), &rows);
    lab.spawn(at(60.0, 30.0).rotation(0.4), Collider::capsule(14.0, 4.0));
    let hero = lab.spawn(at(30.0, 24.0), (Character::new(), Collider::rect(10.0, 12.0)));
    let (mut rng, mut cells) = (fastrand::Rng::with_seed(2), BTreeSet::new());
    for _ in 0..500 {
        let speed = [100.0, 600.0, 5000.0][rng.usize(..3)];
        lab.jump(hero, (rng.f32() - 0.3) * speed).walk(
            hero,
            (rng.f32() - 0.5) * speed,
            rng.usize(..12),
        );
        let (state, place) = (lab.get::<Character>(hero), lab.at(hero));
        let core = Transform::new(place);
        let inside =
            lab.physics().overlapping(&Collider::rect(9.5, 11.5), core, Targets::ALL.except(hero));
        let in_plank = Rect::new(26.0, 25.0, 44.0, 18.0).contains(place);
        assert!(!state.is_crushed() && (inside.is_empty() || in_plank), "at {place}");
        assert!(Rect::new(16.0, 16.0, 128.0, 64.0).contains(place));
        cells.insert((place.x / 16.0) as i32);
    }
    assert!(cells.len() >= 7, "it got about: {cells:?}");
}

#[test]
fn a_character_pushes_a_crate_up_a_hill_and_rides_a_lift_with_it() {
    let mut lab = Lab::new();
    lab.spawn_map(at(0.0, 0.0), &["      /####", "###########"]);
    let lift = lab.spawn(at(226.0, 4.0), (Body::kinematic(), Collider::rect(100.0, 8.0)));
    let block = lab.spawn(at(50.0, 8.0), block());
    let hero = lab.spawn(at(20.0, 8.0), hero());
    for _ in 0..800 {
        let speed = if lab.at(hero).x < 200.0 { 60.0 } else { 0.0 };
        lab.walk(hero, speed, 1);
    }
    assert!(
        lab.at(block).x > lab.at(hero).x + 13.0 && lab.at(hero).x >= 200.0,
        "{:?}",
        lab.scene()
    );
    lab.edit(lift, |body: &mut Body| body.velocity.y = -50.0);
    let heights = [hero, block].map(|node| lab.step(50).at(node).y - lab.at(lift).y);
    assert_near(heights.into(), Vec2::splat(-12.0), 0.3);
}
