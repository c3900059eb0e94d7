//! The colours of 3D passes: materials, textures and light.

use super::draw_with;
use super::passes3::picture;
use super::staging::*;
use crate::CpuRenderer;
use footlight_draw::space::*;
use footlight_draw::{Color, Image, Pixels, Style};
use glam::{Affine2, Affine3, UVec2, Vec2, Vec3, vec3};
use std::f32::consts::PI;

#[track_caller]
pub fn assert_light(pixel: [u8; 4], light: impl Into<Vec3>) {
    let expected = Color::from_linear(light.into().extend(1.0).into()).to_array();
    assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{pixel:?}, {expected:?}");
}

#[test]
fn an_unlit_texture_shows_every_level_exactly() {
    let color = |x: u32, y: u32| Color::rgb((x * 4 + y % 4) as u8, y as u8, 255 - x as u8);
    let image = Image::new(Pixels::from_fn(64, 64, color));
    let picture = picture(|pass3| _ = add(pass3, whole(), textured(Texture::new(image.clone()))));
    assert_eq!(picture, image.texels().unwrap());
}

#[test]
fn a_texture_follows_its_set_its_transform_and_its_wrapping() {
    for (wrap, expected) in [
        (Wrap::Repeat, [RED, BLUE, RED, BLUE]),
        (Wrap::Mirror, [BLUE, RED, RED, BLUE]),
        (Wrap::Clamp, [RED, RED, RED, BLUE]),
    ] {
        let (mut data, mut texture) = (whole(), red_and_blue());
        data.uvs.swap(0, 1);
        texture.transform = Affine2::from_scale_angle_translation(Vec2::splat(2.0), 0.0, -Vec2::X);
        (texture.uv_set, texture.sampler.wrap[0]) = (1, wrap);
        let picture = picture(|pass3| _ = add(pass3, data, textured(texture)));
        assert_eq!([8, 24, 40, 56].map(|x| at(&picture, x, 9)), expected);
    }
}

#[test]
fn a_texture_is_foreshortened() {
    let mut texture = red_and_blue();
    texture.transform = Affine2::from_angle(-PI / 2.0);
    let picture = picture(|pass3| {
        let floor = stand(pass3) * Affine3::from_translation(Vec3::Y * 4.0);
        place(pass3, square(-8.0, 8.0, 0.0), textured(texture), floor);
    });
    // The middle is 4 metres away, which is 8 rows under the horizon.
    assert_eq!([at(&picture, 30, 23), at(&picture, 30, 24)], [BLUE, RED]);
}

#[test]
fn a_fine_pattern_fades_to_its_mean_light_unless_it_has_no_mipmaps() {
    let check = |x: u32, y: u32| [Color::BLACK, Color::WHITE][(x + y) as usize % 2];
    let mut texture = Texture::new(Image::new(Pixels::from_fn(256, 256, check)));
    texture.transform = Affine2::from_scale(Vec2::splat(1.37));
    let smooth = picture(|pass3| _ = add(pass3, whole(), textured(texture.clone())));
    smooth.iter().for_each(|&pixel| assert_light(pixel, [0.5; 3]));
    texture.sampler.mipmaps = None;
    let rough = picture(|pass3| _ = add(pass3, whole(), textured(texture)));
    assert!(rough.iter().any(|pixel| pixel[0] < 60) && rough.iter().any(|pixel| pixel[0] > 200));
}

#[test]
fn a_render_target_shows_what_was_last_drawn_into_it_but_not_within_itself() {
    let (target, mut renderer) = (Image::target(UVec2::splat(200)), CpuRenderer::new());
    for color in [Color::RED, Color::BLUE] {
        let mut list = blank();
        list.push_target(&target, Some(color));
        for _ in 0..2 {
            let pass3 = add_flat_pass3(&mut list, Style::default());
            add(pass3, whole(), textured(Texture::new(target.clone())));
            list.pop_target();
        }
        assert_eq!(draw_with(&mut renderer, &list), [color.to_array(); SIDE * SIDE]);
    }
}

#[test]
fn added_light_on_a_transparent_ground_has_no_alpha() {
    let mut surface = unlit(Color::hex(0x804020));
    surface.alpha = Alpha::Add;
    assert_eq!(picture(|pass3| _ = add(pass3, whole(), surface))[0], [0x80, 0x40, 0x20, 0]);
}

#[test]
fn a_masked_surface_hides_what_comes_after_it() {
    let picture = picture(|pass3| {
        for (color, z) in [(Color::RED, 2.0), (Color::BLUE, 1.0)] {
            let mut surface = unlit(color);
            surface.alpha = Alpha::Mask(0.5);
            add(pass3, square(0.0, 64.0, z), surface);
        }
    });
    assert_eq!(picture, [RED; SIDE * SIDE]);
}

#[test]
fn a_background_is_exact_and_may_be_see_through() {
    for color in [Color::hex(0x123456), Color::rgba(200, 100, 3, 77), Color::TRANSPARENT] {
        let picture = picture(|pass3| pass3.background = Some(color));
        assert_eq!(picture, [color.premultiplied(); SIDE * SIDE]);
    }
}

#[test]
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
            let mut lamp = Lamp::new(kind, Vec3::splat(power * PI));
            (lamp.position, lamp.direction, lamp.range) = (vec3(10.5, 10.5, 40.0), -Vec3::Z, range);
            (pass3.lamps, pass3.sky) = (vec![lamp], Sky::new(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO));
            add(pass3, whole(), white());
        });
        assert_light(at(&picture, 10, 10), [under; 3]);
        assert_light(at(&picture, 40, 10), [aside; 3]);
    }
}

#[test]
fn the_sky_the_glow_and_the_exposure_add_up() {
    let picture = picture(|pass3| {
        let mut surface = white();
        (surface.emissive, surface.emissive_map) = (Vec3::splat(0.5), Some(red_and_blue()));
        pass3.exposure = 0.5;
        add(pass3, whole(), surface);
    });
    assert_light(at(&picture, 9, 9), [0.75, 0.5, 0.5]);
}

#[test]
fn neutral_tone_mapping_keeps_paint_true_and_rolls_off_to_white() {
    let [dim, bright] = [1.0, 500.0].map(|exposure| {
        picture(|pass3| {
            let mut surface = Surface::default();
            surface.color = [0.6, 0.3, 0.1, 1.0];
            (pass3.tone_map, pass3.exposure) = (ToneMap::Neutral, exposure);
            add(pass3, whole(), surface);
        })[0]
    });
    assert_light(dim, vec3(0.6, 0.3, 0.1) * 0.96);
    assert!(bright[2] > 250);
}

#[test]
fn a_panorama_is_seen_and_shines_from_the_right_side() {
    let mut panorama = Sky::new(Vec3::ONE, Vec3::ONE, Vec3::ONE);
    let halves = |x, _| if x < 64 { Color::RED } else { Color::BLUE };
    panorama.panorama = Some(Image::new(Pixels::from_fn(128, 64, halves)));
    let picture = picture(|pass3| {
        stand(pass3);
        (pass3.sky, pass3.background) = (panorama, None);
        place(pass3, ball(16), white(), Affine3::from_translation(vec3(0.0, 1.0, -2.0)));
    });
    assert_eq!([at(&picture, 3, 60), at(&picture, 60, 3)], [RED, BLUE]);
    let [left, right] = [at(&picture, 17, 32), at(&picture, 46, 32)];
    assert!(
        left[0] > 200 && left[2] < 160 && right[2] > 200 && right[0] < 160,
        "{left:?} {right:?}"
    );
}

#[test]
fn the_sky_is_its_gradient() {
    let sky = Sky::new(Vec3::Z, Vec3::splat(0.8), Vec3::X * 0.2);
    let picture = picture(|pass3| {
        stand(pass3);
        (pass3.sky, pass3.background) = (sky.clone(), None);
    });
    for y in 0..SIDE {
        let direction = vec3(0.5, y as f32 - 31.5, 32.0).normalize();
        assert_light(at(&picture, 32, y), sky.gradient(direction.y));
    }
}

#[test]
fn a_sun_casts_shadows_of_what_hides_and_not_of_holes() {
    for (alpha, shaded) in [
        (Alpha::Opaque, true),
        (Alpha::Mask(0.1), true),
        (Alpha::Mask(0.9), false),
        (Alpha::Blend, false),
    ] {
        let picture = picture(|pass3| {
            let mut sun = Lamp::new(LampKind::Sun { shadows: 50.0 }, Vec3::splat(PI));
            sun.direction = vec3(0.8, 0.0, -0.6);
            (pass3.lamps, pass3.sky) = (vec![sun], Sky::new(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO));
            add(pass3, square(0.0, 64.0, -9.0), white());
            let mut surface = white();
            (surface.alpha, surface.color[3]) = (alpha, 0.5);
            add(pass3, square(10.0, 20.0, 6.0), surface);
        });
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let dark = shaded && (30..40).contains(&x) && (10..20).contains(&y);
            assert_light(at(&picture, x, y), [if dark { 0.0 } else { 0.6 }; 3]);
        }
    }
}
