//! A sun's shadows.

use crate::rig::*;
use crate::staging::*;
use footlight_draw::space::*;
use glam::{Affine3, Vec3, vec3};

fn light_by(pass3: &mut Pass3, direction: Vec3, shadows: f32) {
    let mut sun = Lamp::new(LampKind::Sun { shadows }, Vec3::splat(2.0));
    sun.direction = direction.normalize();
    (pass3.lamps, pass3.sky) = (vec![sun], even_sky(0.0));
}

#[test]
#[ignore = "needs a GPU driver"]
fn what_hides_casts_a_shadow_even_unseen_and_holes_and_glass_do_not() {
    for (alpha, shaded) in [
        (Alpha::Opaque, true),
        (Alpha::Mask(0.1), true),
        (Alpha::Mask(0.9), false),
        (Alpha::Blend, false),
    ] {
        let picture = picture(|pass3| {
            light_by(pass3, vec3(0.8, 0.0, -0.6), 50.0);
            add(pass3, square(0.0, 64.0, -7.0), Surface::default());
            let mut surface = Surface::default();
            (surface.alpha, surface.color[3]) = (alpha, 0.5);
            add(pass3, square(10.0, 20.0, 8.0), surface).instances = 0..0;
        });
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let dark = shaded && (30..40).contains(&x) && (10..20).contains(&y);
            let level = at(&picture, x, y)[0];
            assert!(if dark { level < 20 } else { level > 150 }, "{alpha:?}: {level} at {x}, {y}");
        }
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn bare_ground_never_shades_itself() {
    for height in [0.1, 0.5, 3.0] {
        let [with, without] = [60.0, 0.0].map(|shadows| {
            picture(|pass3| {
                let floor = stand(pass3);
                light_by(pass3, vec3(1.0, -height, 0.4), shadows);
                place(pass3, square(-100.0, 100.0, 0.0), Surface::default(), floor);
            })
        });
        assert!(with.iter().zip(without).all(|(a, b)| near(*a, b, 1)), "{height}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_roof_shades_the_ground_through_every_cascade_and_no_farther() {
    let picture = picture(|pass3| {
        let floor = stand(pass3);
        light_by(pass3, vec3(0.2, -1.0, 0.1), 20.0);
        place(pass3, square(-100.0, 100.0, 0.0), Surface::default(), floor);
        place(pass3, square(-100.0, 100.0, 9.0), Surface::default(), floor).instances = 0..0;
    });
    // What is `d` away is `32 / d` rows under the horizon.
    assert!((0..30).all(|y| at(&picture, 32, y) == [0, 0, 0, 255]));
    assert!(at(&picture, 32, 31)[0] > 150);
}

#[test]
#[ignore = "needs a GPU driver"]
fn an_edge_is_soft_and_stays_put_while_the_camera_moves() {
    // A pixel is a fraction of a texel of the shadows, and the camera moves by whole pixels.
    let [first, second] = [0.0, 3.0].map(|pixels| {
        picture(|pass3| {
            light_by(pass3, vec3(0.3, 0.2, -1.0), 50.0);
            pass3.projection = Optics::Orthographic { height: 0.125, near: 0.0, far: 50.0 };
            pass3.camera = Affine3::from_translation(vec3(0.3 + pixels / 512.0, 0.5, 4.0));
            add(pass3, square(-9.0, 9.0, 0.0), Surface::default());
            add(pass3, square(0.0, 9.0, 1.0), Surface::default()).instances = 0..0;
        })
    });
    let row = Vec::from_iter((0..SIDE).map(|x| at(&first, x, 9)[0]));
    let between = row.iter().filter(|level| (10..row[0] - 10).contains(level)).count();
    assert!(row[SIDE - 1] == 0 && between > 8, "{row:?}");
    assert!((3..SIDE).all(|x| near(at(&first, x, 9), at(&second, x - 3, 9), 2)));
}
