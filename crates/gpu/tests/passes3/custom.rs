//! A game's own WGSL on a surface.

use crate::rig::*;
use crate::staging::*;
use footlight_describe::Internal;
use footlight_draw::space::*;
use footlight_draw::{Color, Fallback, Shader};
use footlight_gpu::check_shader;
use glam::{Vec3, vec3};

const PAINT: &str = "fn surface(pixel: Pixel, plain: Surface) -> Surface {
    var own = plain;
    own.color = select(inputs.values[1], sample_color(pixel.uv), pixel.position.x > inputs.time);
    return own;
}";

const SLIDE: &str = "fn vertex(plain: Vertex) -> Vertex {
    var own = plain;
    own.position += inputs.values[0].xyz;
    return own;
}";

fn shaded(mut surface: Surface, shader: &Shader) -> Surface {
    let mut own = SurfaceShader::new(shader.clone());
    own.values[..2].copy_from_slice(&[[0.0, 30.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]]);
    surface.shader = Some(own);
    surface
}

#[test]
fn either_function_or_both_make_a_shader() {
    for source in [PAINT, SLIDE, &format!("{PAINT}\n{SLIDE}")] {
        check_shader(&Shader::new("good.wgsl", source)).unwrap();
    }
}

#[test]
fn the_manuals_shaders_are_sound() {
    let manual = include_str!("../../../../docs/3d-rendering.md");
    let blocks = Vec::from_iter(manual.split("```wgsl").skip(1));
    assert!(!blocks.is_empty());
    for block in blocks {
        check_shader(&Shader::new("manual", block.split("```").next().unwrap())).unwrap();
    }
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    for (source, start, cause) in [
        (PAINT.replace("own.color", "own.colour"), "bad.wgsl:3: ", "colour"),
        (PAINT.replace("return own", "return 1.0"), "bad.wgsl:", "Surface"),
        (PAINT.replace("pixel: Pixel, ", "").replace("pixel.", "plain."), "bad.wgsl:3: ", "uv"),
        (PAINT.replace("fn surface", "fn shade"), "bad.wgsl: ", "must define"),
        ("fn surface() {}".to_owned(), "bad.wgsl", "fn surface(pixel: Pixel, plain: Surface)"),
        (SLIDE.replace("inputs.values[0]", "sample_color(plain.uv)"), "bad.wgsl", "stage"),
        (format!("{SLIDE}\n@group(2) @binding(7) var<uniform> a: f32;"), "bad.wgsl:6: ", "binding"),
    ] {
        let error = check_shader(&Shader::new("bad.wgsl", &source)).unwrap_err().to_string();
        assert!(error.starts_with(start) && error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_surface_function_reads_its_values_the_time_and_its_maps() {
    let picture = picture(|pass3| {
        pass3.time = 10.0;
        add(pass3, whole(), shaded(textured(red_and_blue()), &Shader::new("paint.wgsl", PAINT)));
    });
    assert_eq!([5, 20, 50].map(|x| at(&picture, x, 9)), [BLUE, RED, BLUE]);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_vertex_function_moves_a_mesh_and_its_shadow() {
    let picture = picture(|pass3| {
        let mut sun = Lamp::new(LampKind::Sun { shadows: 50.0 }, Vec3::splat(3.0));
        sun.direction = vec3(0.8, 0.0, -0.6);
        (pass3.lamps, pass3.sky) = (vec![sun], even_sky(0.0));
        add(pass3, square(0.0, 64.0, -7.0), Surface::default());
        let surface = shaded(unlit(Color::RED), &Shader::new("slide.wgsl", SLIDE));
        add(pass3, square(10.0, 20.0, 8.0), surface);
    });
    assert_eq!([at(&picture, 15, 45), at(&picture, 35, 45)], [RED, [0, 0, 0, 255]]);
    assert!(at(&picture, 15, 15)[1] > 150 && at(&picture, 35, 15)[1] > 150);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_broken_shader_is_logged_once_and_gives_its_fallback_or_its_last_good_version() {
    let show = |shader: &Shader, fallback| {
        let mut surface = shaded(unlit(Color::RED), shader);
        surface.shader.as_mut().unwrap().fallback = fallback;
        let list = flat(|pass3| {
            pass3.time = 100.0;
            add(pass3, whole(), surface);
        });
        let (picture, errors) = with_errors(|gpu| capture(gpu, &list));
        assert!(errors.iter().all(|error| error.starts_with("paint.wgsl:3: ")), "{errors:?}");
        (picture[0], errors.len())
    };
    let broken = Shader::new("paint.wgsl", &PAINT.replace("own.color", "own.colour"));
    assert_eq!(show(&broken, Fallback::Plain), (RED, 1));
    assert_eq!(show(&broken, Fallback::Hidden), ([0; 4], 0));
    assert_eq!(show(&broken.revised(Internal, PAINT), Fallback::Hidden), (BLUE, 0));
    assert_eq!(show(&broken, Fallback::Hidden), (BLUE, 1));
}
