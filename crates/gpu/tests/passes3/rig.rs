//! The renderer that the tests share, and ways to judge its pictures.

use crate::staging::{add_flat_pass3, blank};
use footlight_cpu::CpuRenderer;
use footlight_draw::space::{Pass3, Sky};
use footlight_draw::{Color, DrawList, Renderer, Style};
use footlight_gpu::{Adapters, GpuRenderer};
use glam::Vec3;
use std::cell::RefCell;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Premultiplied.
pub type Picture = Vec<[u8; 4]>;

thread_local!(static ERRORS: RefCell<Vec<String>> = RefCell::default());

struct Errors;

impl log::Log for Errors {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("footlight")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            ERRORS.with_borrow_mut(|errors| errors.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// What `work` gives, and the errors that it logs. There is one renderer, since a software driver is slow
/// to compile shaders, and so that each test also shows that no frame depends on those before.
pub fn with_errors<T>(work: impl FnOnce(&mut GpuRenderer) -> T) -> (T, Vec<String>) {
    static GPU: LazyLock<Mutex<GpuRenderer>> = LazyLock::new(|| {
        log::set_logger(&Errors).unwrap();
        log::set_max_level(log::LevelFilter::Error);
        Mutex::new(GpuRenderer::new(Adapters::Any, None).unwrap())
    });
    (work(&mut GPU.lock().unwrap_or_else(PoisonError::into_inner)), ERRORS.take())
}

#[track_caller]
pub fn with_gpu<T>(work: impl FnOnce(&mut GpuRenderer) -> T) -> T {
    let (result, errors) = with_errors(work);
    assert!(errors.is_empty(), "{errors:#?}");
    result
}

pub fn capture(renderer: &mut impl Renderer, list: &DrawList) -> Picture {
    let pixels = renderer.capture(list).unwrap();
    pixels.rgba().iter().map(|&pixel| Color::from(pixel).premultiplied()).collect()
}

#[track_caller]
pub fn draw(list: &DrawList) -> Picture {
    with_gpu(|gpu| capture(gpu, list))
}

/// A list of one [flat 3D pass](add_flat_pass3), with hard edges.
pub fn flat(fill: impl FnOnce(&mut Pass3)) -> DrawList {
    let mut list = blank();
    let pass3 = add_flat_pass3(&mut list, Style::default());
    pass3.antialias = false;
    fill(pass3);
    list
}

#[track_caller]
pub fn picture(fill: impl FnOnce(&mut Pass3)) -> Picture {
    draw(&flat(fill))
}

/// The picture of `list`, having checked that the CPU draws the same, but for a few pixels at edges.
#[track_caller]
pub fn draw_on_both(list: &DrawList) -> Picture {
    let (gpu, cpu) = (draw(list), capture(&mut CpuRenderer::new(), list));
    let strays = Vec::from_iter(gpu.iter().zip(&cpu).filter(|(a, b)| !near(**a, **b, 3)));
    assert!(strays.len() * 200 <= gpu.len(), "{} differ: {:?}", strays.len(), &strays[..8]);
    gpu
}

#[track_caller]
pub fn agreed(fill: impl FnOnce(&mut Pass3)) -> Picture {
    draw_on_both(&flat(fill))
}

pub fn near(a: [u8; 4], b: [u8; 4], levels: u8) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= levels)
}

/// The linear light of an opaque pixel.
pub fn light(pixel: [u8; 4]) -> Vec3 {
    Vec3::from_slice(&Color::from(pixel).to_linear())
}

#[track_caller]
pub fn assert_light(pixel: [u8; 4], light: impl Into<Vec3>) {
    let expected = Color::from_linear(light.into().extend(1.0).into()).to_array();
    assert!(near(pixel, expected, 3), "{pixel:?} is not {expected:?}");
}

pub fn even_sky(brightness: f32) -> Sky {
    let color = Vec3::splat(brightness);
    Sky::new(color, color, color)
}
