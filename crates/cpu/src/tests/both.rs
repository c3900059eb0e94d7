//! What holds for 3D passes on either renderer. The GPU's tests use this file too, with their own `picture`.

use super::staging::*;
use super::{assert_light, picture};
use footlight_draw::Color;
use footlight_draw::space::*;
use glam::{Affine3, Vec3, vec3};

/// Makes a test of each, with `attribute`.
macro_rules! tests {
    ($attribute:meta) => {
        both::tests!($attribute,
            the_nearer_surface_shows_in_either_order
            backs_are_culled_unless_mirrored_or_double_sided
            segments_hide_behind_meshes_unless_they_are_on_top
            the_colour_is_the_surfaces_times_the_vertices_times_the_tint
            each_alpha_mode_does_its_own_with_half_an_alpha
            fog_thickens_with_distance
        );
    };
    ($attribute:meta, $($name:ident)*) => {$(
        #[test]
        #[$attribute]
        fn $name() {
            both::$name();
        }
    )*};
}

pub(super) use tests;

pub fn the_nearer_surface_shows_in_either_order() {
    for depths in [[1.0, 2.0], [2.0, 1.0]] {
        let picture = picture(|pass3| {
            add(pass3, square(0.0, 64.0, depths[0]), unlit(Color::RED));
            add(pass3, square(0.0, 64.0, depths[1]), unlit(Color::BLUE));
        });
        assert_eq!(picture, [if depths[0] > depths[1] { RED } else { BLUE }; SIDE * SIDE]);
    }
}

pub fn backs_are_culled_unless_mirrored_or_double_sided() {
    let flip = Affine3::from_translation(Vec3::X * 8.0) * Affine3::from_scale(vec3(-1.0, 1.0, 1.0));
    for (mirrored, double_sided, expected) in
        [(false, false, 0), (true, false, 64), (false, true, 64)]
    {
        let mut surface = unlit(Color::RED);
        surface.double_sided = double_sided;
        let picture =
            picture(|pass3| place(pass3, square(0.0, 8.0, 0.0), surface, flip).mirrored = mirrored);
        assert_eq!(covered(&picture), expected);
    }
}

pub fn segments_hide_behind_meshes_unless_they_are_on_top() {
    let picture = picture(|pass3| {
        add(pass3, square(0.0, 32.0, 3.0), unlit(Color::RED));
        add(pass3, square(0.0, 64.0, 0.0), unlit(Color::GREEN));
        for (y, on_top) in [(8.5, true), (4.5, false)] {
            let ends = [vec3(0.0, y, 0.0), vec3(64.0, y, 0.0)];
            pass3.segments.push(Segment { ends, color: Color::BLUE, on_top });
        }
    });
    assert_eq!([at(&picture, 9, 4), at(&picture, 40, 4), at(&picture, 9, 8)], [RED, BLUE, BLUE]);
}

pub fn the_colour_is_the_surfaces_times_the_vertices_times_the_tint() {
    let picture = picture(|pass3| {
        let (mut data, mut surface) = (whole(), unlit(Color::WHITE));
        data.colors = [0.0, 1.0, 1.0, 0.0].map(|red| [red, 1.0, 0.5, 1.0]).into();
        surface.color[2] = 0.5;
        add(pass3, data, surface);
        pass3.instances[0].tint = Color::from_linear([1.0, 0.2, 1.0, 1.0]);
    });
    assert_light(at(&picture, 16, 9), [16.5 / 64.0, 0.2, 0.25]);
}

pub fn each_alpha_mode_does_its_own_with_half_an_alpha() {
    for (alpha, light) in [
        (Alpha::Opaque, [1.0, 0.0, 0.0]),
        (Alpha::Mask(0.4), [1.0, 0.0, 0.0]),
        (Alpha::Mask(0.6), [0.0, 0.0, 1.0]),
        (Alpha::Blend, [0.5, 0.0, 0.5]),
        (Alpha::Add, [0.5, 0.0, 1.0]),
    ] {
        let picture = picture(|pass3| {
            add(pass3, whole(), unlit(Color::BLUE));
            add(pass3, square(0.0, 9.0, 2.0), unlit(Color::GREEN));
            let mut surface = unlit(Color::RED.with_alpha(0.5));
            surface.alpha = alpha;
            add(pass3, square(0.0, 64.0, 1.0), surface);
        });
        assert_light(at(&picture, 30, 30), light);
        assert_light(at(&picture, 3, 3), Vec3::Y);
    }
}

pub fn fog_thickens_with_distance() {
    let picture = picture(|pass3| {
        let floor = stand(pass3);
        pass3.fog = Some(Fog::new(Vec3::Z, 2.0, 8.0));
        place(pass3, square(-100.0, 100.0, 0.0), unlit(Color::RED), floor);
    });
    assert_eq!([at(&picture, 32, 0), at(&picture, 32, 30)], [RED, BLUE]);
    let t = (vec3(0.5, 7.5, 32.0).length() / 7.5 - 2.0) / 6.0;
    assert_light(at(&picture, 32, 24), Vec3::X.lerp(Vec3::Z, t * t * (3.0 - 2.0 * t)));
}
