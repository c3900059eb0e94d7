//! `footlight render`: an asset as a picture, drawn by a real engine.

use crate::Options;
use footlight::formats::{limits, png};
use footlight::platform::{AssetFolder, write_atomically};
use footlight::prelude::*;
use footlight::{Engine, Headless, Launch, View2d};
use std::sync::Arc;
use std::time::Duration;

/// Shows one asset with its top left corner at the origin, and leaves its size as a resource.
#[derive(Clone, Debug)]
struct Preview {
    path: String,
    is_map: bool,
}

impl Screen for Preview {
    fn assets(&self, group: &mut Group) {
        if self.is_map {
            group.add::<Map>(&self.path)
        } else {
            group.add::<Image>(&self.path)
        };
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::TRANSPARENT;
        let size = if self.is_map {
            let map = cx.assets.load::<Map>(&self.path).get()?;
            let spawner = MapSpawner::new(cx.assets.load(&self.path)).parallax(false);
            spawner.spawn(cx, Node::new("map").position(-map.bounds().min))?;
            map.bounds().size().as_uvec2()
        } else {
            let image = cx.assets.load::<Image>(&self.path);
            cx.scene.spawn(Node::new("image"), Sprite::new(image.clone()).anchor(0.0, 0.0));
            image.get()?.size()
        };
        cx.resources.insert(size);
        Ok(())
    }
}

pub(crate) fn run(options: &Options) -> Result {
    let name = options.input.to_string_lossy();
    let extension = options.input.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_map = match &*extension {
        "tmx" | "tmj" | "json" | "xml" => true,
        "png" => false,
        _ => {
            return Err(Error::new(format_args!(
                "{name}: only .png images and .tmx maps can be rendered"
            )));
        }
    };
    if options.frame > 0 {
        return Err(Error::new(format_args!(
            "{name}: there is no frame {}, only frame 0",
            options.frame
        )));
    }

    let mut launch = Launch::new("footlight", env!("CARGO_PKG_VERSION"));
    launch.assets = Arc::new(AssetFolder::new(".").unconfined());
    let mut engine = Engine::new(launch);
    engine.set_frame(Box::new(Headless::new(UVec2::ONE)));
    engine.set_renderer(options.renderer.start(None)?);
    engine.add_view(View2d::default());
    engine.services_mut().screens.push(Preview { path: name.to_string(), is_map });
    engine.step(Duration::ZERO);
    // The engine has logged why, with the file and the line.
    let size = *engine
        .services()
        .resources
        .get::<UVec2>()
        .ok_or_else(|| Error::new(format_args!("{name} was not rendered")))?;

    let count = u64::from(size.x) * u64::from(size.y);
    if size.max_element() > Image::MAX_SIDE || !(1..=limits::IMAGE_PIXELS).contains(&count) {
        let (side, most) = (Image::MAX_SIDE, limits::IMAGE_PIXELS);
        let limit = format!("a picture has 1 to {side} pixels a side, and up to {most} in all");
        return Err(Error::new(format_args!("{name}: it is {}x{}, but {limit}", size.x, size.y)));
    }
    engine.set_frame(Box::new(Headless::new(size)));
    write_atomically(
        &options.output,
        &png::encode(&options.output.to_string_lossy(), &engine.picture()?)?,
    )
}
