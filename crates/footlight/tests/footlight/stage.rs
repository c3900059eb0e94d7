//! A screen that is made of closures, and pictures to put on it.

use footlight::Pixels;
use footlight::prelude::*;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone)]
pub struct Stage {
    init: Rc<dyn Fn(&mut Context)>,
    update: Rc<dyn Fn(&mut Context)>,
    draw: Rc<dyn Fn(&mut Canvas)>,
    cleanup: Rc<dyn Fn(&mut Context)>,
    over: Option<Backdrop>,
}

pub fn stage(init: impl Fn(&mut Context) + 'static) -> Stage {
    let (init, idle) = (Rc::new(init), Rc::new(|_: &mut Context| {}));
    Stage { init, update: idle.clone(), draw: Rc::new(|_| {}), cleanup: idle, over: None }
}

impl Stage {
    pub fn updating(self, update: impl Fn(&mut Context) + 'static) -> Self {
        Self { update: Rc::new(update), ..self }
    }

    pub fn drawing(self, draw: impl Fn(&mut Canvas) + 'static) -> Self {
        Self { draw: Rc::new(draw), ..self }
    }

    pub fn cleaning_up(self, cleanup: impl Fn(&mut Context) + 'static) -> Self {
        Self { cleanup: Rc::new(cleanup), ..self }
    }

    /// Freezes the screens below, and shows them through `backdrop`.
    pub fn over(self, backdrop: Backdrop) -> Self {
        Self { over: Some(backdrop), ..self }
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Stage")
    }
}

impl Screen for Stage {
    fn blocks(&self) -> Blocks {
        self.over.map_or(Blocks::ALL, |_| Blocks::UPDATE)
    }

    fn backdrop(&self) -> Backdrop {
        self.over.unwrap_or(Backdrop::NONE)
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        (self.init)(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        (self.update)(cx);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        (self.draw)(canvas);
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        (self.cleanup)(cx);
        Ok(())
    }
}

/// A game whose window is `width` by `height`.
pub fn game(width: u32, height: u32) -> Game {
    footlight::game!("Test").setting("window.width", width).setting("window.height", height)
}

pub fn image(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Handle<Image> {
    Handle::new("made", Image::new(Pixels::from_fn(width, height, color)))
}

/// The smallest region that holds every pixel which is not black.
pub fn ink(picture: &Pixels) -> Region {
    let points =
        (0..picture.size().y).flat_map(|y| (0..picture.size().x).map(move |x| uvec2(x, y)));
    let inked = points.filter(|point| picture.get(point.x, point.y) != Some(Color::BLACK));
    let (min, max) = inked
        .map(|point| (point, point + 1))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    Region::new(min.x, min.y, max.x - min.x, max.y - min.y)
}

pub fn move_by(cx: &mut Context, tag: &str, step: Vec2) {
    let node = cx.scene.find(tag).unwrap();
    cx.scene.get_mut::<Transform>(node).unwrap().position += step;
}

/// The folder of real asset files.
pub fn corpus() -> PathBuf {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    std::env::var_os("FOOTLIGHT_CORPUS").map_or_else(default, PathBuf::from)
}

pub fn wav(samples: &[i16]) -> Vec<u8> {
    let header = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\0\0\0\x02\0\x10\0data";
    let samples = samples.iter().flat_map(|sample| sample.to_le_bytes());
    header.iter().copied().chain([0xff; 4]).chain(samples).collect()
}
