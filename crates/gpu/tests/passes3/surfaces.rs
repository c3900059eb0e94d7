//! Colours, maps and alpha.

use crate::rig::*;
use crate::staging::*;
use footlight_draw::space::*;
use footlight_draw::{Color, Image, Pixels, Rect, Style};
use glam::{Affine2, Affine3, UVec2, Vec2, Vec3, vec3};
use std::f32::consts::PI;

fn solid(color: Color) -> Option<Texture> {
    Some(Texture::new(Image::new(Pixels::new(2, 2, color))))
}

#[test]
#[ignore = "needs a GPU driver"]
fn an_unlit_texture_shows_every_level_exactly() {
    let color = |x: u32, y: u32| Color::rgb((x * 4 + y % 4) as u8, y as u8, 255 - x as u8);
    let image = Image::new(Pixels::from_fn(64, 64, color));
    let picture = agreed(|pass3| _ = add(pass3, whole(), textured(Texture::new(image.clone()))));
    assert!(picture.iter().zip(image.texels().unwrap()).all(|(a, b)| near(*a, *b, 1)));
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_texture_follows_its_set_its_transform_and_its_wrapping() {
    for (wrap, past) in
        [(Wrap::Repeat, [RED, BLUE]), (Wrap::Mirror, [BLUE, RED]), (Wrap::Clamp, [BLUE, BLUE])]
    {
        let (mut data, mut texture) = (whole(), red_and_blue());
        data.uvs.swap(0, 1);
        (texture.uv_set, texture.transform) = (1, Affine2::from_scale(Vec2::splat(2.0)));
        texture.sampler.wrap[0] = wrap;
        let picture = agreed(|pass3| _ = add(pass3, data, textured(texture)));
        assert_eq!([8, 24, 40, 56].map(|x| at(&picture, x, 9)), [RED, BLUE, past[0], past[1]]);
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_fine_pattern_fades_to_its_mean_light_whatever_its_size() {
    for side in [64, 100] {
        let checks = |x: u32, y: u32| [Color::BLACK, Color::WHITE][(x + y) as usize % 2];
        let mut texture = Texture::new(Image::new(Pixels::from_fn(side, side, checks)));
        texture.transform = Affine2::from_scale(Vec2::splat(9.0));
        let picture = picture(|pass3| _ = add(pass3, whole(), textured(texture)));
        picture.into_iter().for_each(|pixel| assert_light(pixel, [0.5; 3]));
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_see_through_texel_keeps_its_colour_and_a_clear_one_leaves_no_fringe() {
    let orange = Color::rgba(255, 128, 0, 128);
    let image = Image::new(Pixels::from_fn(2, 1, |x, _| [orange, Color::TRANSPARENT][x as usize]));
    let mut surface = textured(Texture::new(image));
    surface.alpha = Alpha::Mask(0.1);
    let picture = agreed(|pass3| _ = add(pass3, whole(), surface));
    assert!([16, 32].into_iter().all(|x| near(at(&picture, x, 9), [255, 128, 0, 255], 2)));
    assert_eq!(at(&picture, 48, 9), [0; 4]);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_render_target_shows_what_was_last_drawn_into_it_but_not_within_itself() {
    let target = Image::target(UVec2::splat(128));
    for color in [Color::RED, Color::BLUE] {
        let mut list = blank();
        list.push_target(&target, Some(color));
        list.fill(Rect::new(0.0, 0.0, 128.0, 32.0), Color::WHITE);
        for _ in 0..2 {
            let pass3 = add_flat_pass3(&mut list, Style::default());
            add(pass3, whole(), textured(Texture::new(target.clone())));
            list.pop_target();
        }
        let picture = draw(&list);
        assert_eq!([at(&picture, 9, 9), at(&picture, 9, 56)], [color.to_array(), [255; 4]]);
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn with_antialiasing_a_hole_has_a_smooth_edge_and_the_picture_stays_opaque() {
    let picture = picture(|pass3| {
        (pass3.antialias, pass3.background) = (true, Some(Color::BLUE));
        let (mut data, mut surface) = (whole(), unlit(Color::RED));
        data.colors = [0.0, 1.0, 1.0, 0.0].map(|alpha| [1.0, 1.0, 1.0, alpha]).into();
        surface.alpha = Alpha::Mask(20.5 / 64.0);
        add(pass3, data, surface.clone());
        surface.alpha = Alpha::Mask(1.0);
        add(pass3, square(0.0, 4.0, 1.0), surface);
    });
    assert_eq!([(19, 9), (21, 9), (2, 2)].map(|(x, y)| at(&picture, x, y)), [BLUE, RED, RED]);
    let [red, _, blue, alpha] = at(&picture, 20, 9);
    assert!(red > 100 && blue > 100 && alpha == 255, "{red} {blue} {alpha}");
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_background_keeps_its_colour_and_may_be_see_through() {
    for color in [Color::hex(0x123456), Color::rgba(200, 100, 3, 77), Color::TRANSPARENT] {
        let picture = agreed(|pass3| pass3.background = Some(color));
        assert!(near(picture[0], color.premultiplied(), u8::from(color.a == 77)), "{color:?}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn glow_is_added_to_the_light_and_occlusion_dims_only_the_skys() {
    let picture = agreed(|pass3| {
        let mut surface = white();
        (surface.emissive, surface.emissive_map) = (Vec3::splat(0.5), Some(red_and_blue()));
        (surface.occlusion_map, surface.occlusion_strength) = (solid(Color::BLACK), 0.5);
        pass3.exposure = 0.5;
        add(pass3, whole(), surface);
    });
    assert_light(at(&picture, 9, 9), [0.5, 0.25, 0.25]);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_map_of_metal_and_roughness_does_what_the_numbers_do() {
    let [mapped, numbered, neither] =
        [(solid(Color::rgb(0, 102, 51)), 1.0, 1.0), (None, 0.2, 0.4), (None, 1.0, 1.0)].map(|it| {
            picture(|pass3| {
                stand(pass3);
                let mut surface = Surface::default();
                (surface.metallic_roughness_map, surface.metallic, surface.roughness) = it;
                pass3.sky = Sky::new(Vec3::Z, Vec3::ZERO, Vec3::X);
                place(pass3, ball(16), surface, Affine3::from_translation(vec3(0.0, 1.0, -2.0)));
            })
        });
    let same = |a: &Picture, b: &Picture| a.iter().zip(b).all(|(a, b)| near(*a, *b, 1));
    assert!(same(&mapped, &numbered) && !same(&mapped, &neither));
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_normal_map_leans_right_with_red_and_up_with_green_with_or_without_tangents() {
    let mirror =
        Affine3::from_translation(Vec3::X * 64.0) * Affine3::from_scale(vec3(-1.0, 1.0, 1.0));
    for (texel, lean) in
        [(Color::rgb(204, 128, 230), Vec3::X), (Color::rgb(128, 204, 230), Vec3::Y)]
    {
        for (tangents, transform) in
            [0, 4].into_iter().flat_map(|n| [(n, Affine3::IDENTITY), (n, mirror)])
        {
            let picture = picture(|pass3| {
                let (mut data, mut surface) = (whole(), Surface::default());
                (data.normals, data.tangents) =
                    (vec![Vec3::Z; 4], vec![[1.0, 0.0, 0.0, 1.0]; tangents]);
                (surface.normal_map, surface.roughness) = (solid(texel), 1.0);
                let mut sun = Lamp::new(LampKind::Sun { shadows: 0.0 }, Vec3::splat(PI));
                sun.direction = -transform.transform_vector3(lean);
                (pass3.lamps, pass3.sky) = (vec![sun], even_sky(0.0));
                place(pass3, data, surface, transform).mirrored = transform == mirror;
            });
            assert_light(at(&picture, 30, 30), [0.585; 3]);
        }
    }
}
