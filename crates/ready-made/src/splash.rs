//! The first thing that a game shows.

use super::{Action, add, line, page};
use footlight_2d::Sprite;
use footlight_core::{Context, Result, Screen};
use footlight_describe::Describe;
use footlight_ui::{Layout, Picture, Words, percent};

/// Shows the game's name or a picture, and gives way to another screen after a while or at any press.
#[derive(Clone, Debug, Describe)]
#[describe(screen)]
#[must_use]
pub struct Splash {
    next: Action,
    title: Option<Words>,
    caption: Option<Words>,
    image: Option<String>,
    seconds: f32,
}

impl Splash {
    /// Shows the game's name for two seconds, and then `next`.
    pub fn new(next: impl Screen) -> Self {
        Self { next: Action::replace(next), title: None, caption: None, image: None, seconds: 2.0 }
    }

    /// This with `title` in place of the game's name.
    pub fn title(self, title: impl Into<Words>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// This with a smaller line under the title.
    pub fn caption(self, caption: impl Into<Words>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// This with the image at `path` in place of the game's name, or above a [`title`](Self::title).
    pub fn image(self, path: &str) -> Self {
        Self { image: Some(path.to_owned()), ..self }
    }

    /// This, lasting for `seconds`.
    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}

impl Screen for Splash {
    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let page = page(cx);
        if let Some(path) = &self.image {
            let picture = Picture::new(Sprite::new(cx.assets.load(path)));
            let room = Layout::new().max_width(percent(100.0)).max_height(percent(60.0));
            add(cx, page, "image", (picture, room));
        }
        let name = self.image.is_none().then(|| cx.app.name().into());
        self.title.clone().or(name).map(|title| line(cx, page, "title", title));
        self.caption.clone().map(|caption| line(cx, page, "caption", caption));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        if cx.input.any_pressed() || cx.time.elapsed() >= self.seconds {
            self.next.run(cx);
        }
        Ok(())
    }
}
