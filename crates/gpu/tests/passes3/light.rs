//! Lamps, the sky, fog and tone mapping.

use crate::rig::*;
use crate::staging::*;
use footlight_draw::space::*;
use footlight_draw::{Color, Image, Pixels};
use glam::{Affine3, Vec3, vec3};
use std::f32::consts::PI;

/// A ball that fills the middle half of the picture.
fn add_ball(pass3: &mut Pass3, metallic: f32, roughness: f32) {
    let mut surface = Surface::default();
    (surface.metallic, surface.roughness) = (metallic, roughness);
    let middle = Affine3::from_translation(vec3(32.0, 32.0, -10.0));
    place(pass3, ball(32), surface, middle * Affine3::from_scale(Vec3::splat(16.0)));
    pass3.projection = Optics::Orthographic { height: 64.0, near: -10.0, far: 30.0 };
}

#[test]
#[ignore = "needs a GPU driver"]
fn lamps_give_the_light_that_their_units_promise() {
    let spot = LampKind::Spot { inner: 0.1, outer: 0.2 };
    // Seen from 30 pixels aside, a lamp that is 40 above is 50 away and 0.8 square on.
    for (kind, power, range, under, aside) in [
        (LampKind::Sun { shadows: 0.0 }, 0.5, 1.0, 0.5, 0.5),
        (LampKind::Point, 1600.0, f32::INFINITY, 1.0, 0.64 * 0.8),
        (LampKind::Point, 1600.0, 50.0, 1.0 - 0.4096, 0.0),
        (spot, 800.0, f32::INFINITY, 0.5, 0.0),
    ] {
        let picture = picture(|pass3| {
            // The last lamp that counts, and one that does not.
            pass3.lamps = vec![Lamp::new(kind, Vec3::ZERO); Pass3::MAX_LAMPS - 1];
            let mut lamp = Lamp::new(kind, Vec3::splat(power * PI));
            (lamp.position, lamp.direction, lamp.range) = (vec3(10.5, 10.5, 40.0), -Vec3::Z, range);
            pass3.lamps.extend([lamp; 2]);
            let mut chalk = Surface::default();
            (chalk.roughness, pass3.sky) = (1.0, even_sky(0.0));
            add(pass3, whole(), chalk);
        });
        // Chalk gives back all but 3 percent.
        assert_light(at(&picture, 10, 10), [under * 0.97; 3]);
        assert_light(at(&picture, 40, 10), [aside * 0.97; 3]);
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_highlight_spreads_and_dims_with_roughness() {
    let [smooth, rough] = [0.25, 0.7].map(|roughness| {
        picture(|pass3| {
            let mut sun = Lamp::new(LampKind::Sun { shadows: 0.0 }, Vec3::splat(0.2));
            sun.direction = -Vec3::Z;
            (pass3.lamps, pass3.sky) = (vec![sun], even_sky(0.0));
            add_ball(pass3, 1.0, roughness);
        })
    });
    assert!(at(&smooth, 32, 32)[0] > 2 * at(&rough, 32, 32)[0]);
    assert!(at(&smooth, 40, 32)[0] < at(&rough, 40, 32)[0] / 2);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_white_ball_of_any_finish_vanishes_under_an_even_sky() {
    for (metallic, roughness) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0)] {
        let picture = picture(|pass3| {
            (pass3.sky, pass3.background) = (even_sky(0.5), None);
            add_ball(pass3, metallic, roughness);
        });
        picture.into_iter().for_each(|pixel| assert_light(pixel, [0.5; 3]));
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn metal_mirrors_the_sky_and_roughness_blurs_it() {
    let sky = Sky::new(Vec3::Z, Vec3::Y, Vec3::X);
    let [mirror, rough] = [0.0, 0.8].map(|roughness| {
        picture(|pass3| {
            pass3.sky = sky.clone();
            add_ball(pass3, 1.0, roughness);
        })
    });
    // Where the ball leans by 45 degrees it shows what is straight up or down.
    assert!(light(at(&mirror, 32, 43)).z > 0.95 && light(at(&mirror, 32, 20)).x > 0.95);
    assert!(light(at(&mirror, 32, 32)).y > 0.6 && light(at(&rough, 32, 32)).y < 0.5);
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_sky_is_its_gradient() {
    let sky = Sky::new(Vec3::Z, Vec3::splat(0.8), Vec3::X * 0.2);
    let picture = agreed(|pass3| {
        stand(pass3);
        (pass3.sky, pass3.background) = (sky.clone(), None);
    });
    assert_light(at(&picture, 32, 40), sky.gradient(vec3(0.5, 8.5, 32.0).normalize().y));
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_panorama_is_seen_and_shines_from_the_right_side() {
    let quarters = |x, y| {
        [[Color::RED, Color::BLUE][usize::from(x >= 64)], Color::GREEN][usize::from(y >= 48)]
    };
    let panorama = Image::new(Pixels::from_fn(128, 64, quarters));
    for (metallic, roughness) in [(0.0, 1.0), (1.0, 0.0), (1.0, 0.5)] {
        let picture = picture(|pass3| {
            stand(pass3);
            let mut surface = Surface::default();
            (surface.metallic, surface.roughness) = (metallic, roughness);
            (pass3.sky.panorama, pass3.background) = (Some(panorama.clone()), None);
            place(pass3, ball(16), surface, Affine3::from_translation(vec3(0.0, 1.0, -2.0)));
        });
        assert_eq!([at(&picture, 3, 60), at(&picture, 60, 60)], [RED, BLUE]);
        let [left, right, low] =
            [(19, 32), (44, 32), (32, 18)].map(|(x, y)| light(at(&picture, x, y)));
        assert!(left.x > 0.6 && right.z > 0.6 && low.y > 0.2, "{left} {right} {low}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn each_tone_map_is_the_same_curve_as_on_the_cpu() {
    let bright = [ToneMap::Clip, ToneMap::Neutral, ToneMap::Filmic].map(|tone_map| {
        let picture = agreed(|pass3| {
            let mut data = whole();
            data.colors = [0.0, 1.0, 1.0, 0.0].map(|it| [it, it, it, 1.0]).into();
            let mut mirror = white();
            mirror.roughness = 0.0;
            (pass3.tone_map, pass3.sky.horizon) = (tone_map, vec3(4.0, 2.0, 0.5));
            (pass3.sky.zenith, pass3.sky.ground) = (pass3.sky.horizon, pass3.sky.horizon);
            add(pass3, data, mirror);
        });
        at(&picture, 63, 9)
    });
    assert!(bright[0][1] == 255 && bright[1][1] < 220 && (221..250).contains(&bright[2][1]));
}
