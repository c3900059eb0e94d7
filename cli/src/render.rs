//! `footlight render`: an asset as a picture.

use crate::kind::{Kind, quietly};
use crate::subject::Subject;
use footlight::Pixels;
use footlight::draw::RendererChoice;
use footlight::engine::{Engine, Headless, Launch, ModelModule, Module3d, View2d, View3d};
use footlight::log;
use footlight::platform::{read_file, write_atomically};
use footlight::prelude::*;
use footlight::raw::formats::aseprite::Aseprite;
use footlight::raw::formats::{image, limits, png};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(crate) fn run(input: &Path, output: &Path, frame: u32, renderer: RendererChoice) -> Result {
    let subject = Subject::new(input)?;
    let kind = subject.kind;
    let picture = match (kind, renderer) {
        (Kind::Image | Kind::Animated | Kind::Aseprite, RendererChoice::Cpu) => {
            decode(input, &subject, frame)?
        }
        _ => draw(input, subject, frame, renderer)?,
    };
    if kind == Kind::Model && picture.rgba().iter().all(|texel| texel[3] == 0) {
        let cause = "its default scene has no mesh, or its faces are all turned away";
        log::warn!("{}: the picture is empty: {cause}", input.display());
    }
    write_atomically(output, &png::encode(&output.to_string_lossy(), &picture)?)
}

/// Drawing premultiplies, which rounds the colours of partly clear pixels. This keeps them.
fn decode(input: &Path, subject: &Subject, frame: u32) -> Result<Pixels> {
    let bytes = read_file(input)?;
    match subject.kind {
        Kind::Aseprite => {
            let file = Aseprite::parse(&subject.path, &bytes)?;
            file.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", subject.path));
            match file.frame_count() {
                frames if frame >= frames => Err(subject.no_frame(frame, frames)),
                _ => Ok(file.picture(frame)?),
            }
        }
        Kind::Animated if let Some(file) = image::Animated::parse(&subject.path, &bytes)? => {
            match file.frame_count() {
                frames if frame >= frames => Err(subject.no_frame(frame, frames)),
                _ => Ok(file.picture(frame)?),
            }
        }
        _ if frame > 0 => Err(subject.no_frame(frame, 1)),
        _ => Ok(image::decode(&subject.path, &bytes)?),
    }
}

/// Shows one frame, and leaves its size as a resource.
#[derive(Clone, Debug)]
struct Preview(Subject, u32);

impl Screen for Preview {
    fn assets(&self, group: &mut Group) {
        self.0.add_to(group);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::TRANSPARENT;
        let size = self.0.spawn(cx, self.1).map(|(_, size)| size.ceil().as_uvec2());
        cx.resources.insert(size);
        Ok(())
    }
}

fn draw(input: &Path, subject: Subject, frame: u32, renderer: RendererChoice) -> Result<Pixels> {
    // The engine would log a failure as well as give it back. Warnings come on the second load.
    quietly(|| subject.kind.examine(input, &subject.root))?;

    let mut launch = Launch::new("footlight", env!("CARGO_PKG_VERSION"));
    launch.assets = Arc::new(subject.root.source());
    let mut engine = Engine::new(launch);
    engine.set_frame(Box::new(Headless::new(UVec2::ONE)));
    engine.set_renderer(renderer.start(None)?);
    engine.add_view(View3d::default());
    engine.add_view(View2d::default());
    engine.services_mut().modules.add(ModelModule::default());
    engine.services_mut().modules.add(Module3d::default());
    let is_prefab = subject.kind == Kind::Prefab;
    engine.services_mut().screens.push(Preview(subject, frame));
    engine.step(Duration::ZERO);
    let name = input.display();
    let size = engine.services().resources.get::<Result<UVec2>>().cloned();
    let size = size.ok_or_else(|| {
        engine.failure().cloned().unwrap_or(Error::new("not drawn")).context(&name)
    })??;

    if is_prefab && size.min_element() == 0 {
        log::warn!("{name}: the picture is empty: it has no sprite, text or shape");
        return Ok(Pixels::new(1, 1, Color::TRANSPARENT));
    }
    let count = u64::from(size.x) * u64::from(size.y);
    if size.max_element() > Image::MAX_SIDE || !(1..=limits::IMAGE_PIXELS).contains(&count) {
        let (side, most) = (Image::MAX_SIDE, limits::IMAGE_PIXELS);
        let limit = format!("a picture has 1 to {side} pixels a side, and up to {most} in all");
        return Err(Error::new(format_args!("{name}: it is {}x{}, but {limit}", size.x, size.y)));
    }
    engine.set_frame(Box::new(Headless::new(size)));
    engine.picture()
}
