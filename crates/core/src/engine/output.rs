//! All that leaves the engine when a frame ends: the picture, the window's looks, and the clipboard.

use super::compose::Composer;
use super::repeats::Repeats;
use crate::local::Locals;
use crate::{
    Appearance, Cursor, Error, Event, Frame, Handle, Metrics, Result, Secrecy, Services,
    Visibility, Window, WindowSettings,
};
use footlight_draw::{DrawList, Image, Pixels, Rect, Renderer};
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Output {
    /// Before the frame, so that it is dropped first.
    pub renderer: Option<Box<dyn Renderer>>,
    /// With the settings that it was last given.
    frame: Option<(Box<dyn Frame>, WindowSettings)>,
    appearance: Option<Appearance>,
    /// For the clipboard.
    pub copied: Option<String>,
    /// It is polling or drawing, or failed to. That leaves the game's state whole.
    pub is_at_work: bool,
    /// The frame has failed.
    pub is_cut_off: bool,
    /// Whether presenting waits for the display.
    synced: bool,
    repeats: Repeats,
    /// The last frame was not rendered, since the window showed it already.
    resting: bool,
    /// A local screen's, which comes before the game's.
    pub caret: Option<Rect>,
    /// A local screen needs the pointer.
    pub free_cursor: bool,
}

impl Output {
    pub fn at_work(&mut self, work: impl FnOnce(&mut Self) -> Result) -> Result {
        self.is_at_work = true;
        work(self).inspect(|()| self.is_at_work = false)
    }

    pub fn attach(&mut self, frame: Box<dyn Frame>, settings: WindowSettings) {
        self.frame = Some((frame, settings));
    }

    pub fn set_renderer(&mut self, renderer: Box<dyn Renderer>) {
        self.renderer = Some(renderer);
        self.repeats.forget();
    }

    pub fn forget_picture(&mut self) {
        self.repeats.forget();
    }

    pub fn metrics(&self) -> Option<Metrics> {
        self.frame.as_ref().map(|(frame, _)| frame.metrics())
    }

    pub fn has_window(&self) -> bool {
        self.frame.as_ref().is_some_and(|(frame, _)| frame.native_window().is_some())
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) -> Result {
        let polled = self.frame_mut().map_or(Ok(()), |frame| frame.poll(events));
        polled.inspect_err(|_| self.is_cut_off = true)
    }

    pub fn frame_mut(&mut self) -> Option<&mut dyn Frame> {
        self.frame.as_mut().map(|(frame, _)| &mut **frame)
    }

    pub fn is_ready(&mut self) -> Result<bool> {
        Ok(self.renderer.as_mut().map_or(Ok(false), |renderer| renderer.is_ready())?)
    }

    pub fn configure(&mut self, settings: WindowSettings) {
        if let Some((frame, old)) = self.frame.as_mut().filter(|(_, old)| *old != settings) {
            frame.configure(&settings);
            *old = settings;
        }
    }

    /// Lets the frame act on a scripted `event`.
    pub fn follow(&mut self, event: &Event) {
        let Some((frame, _)) = &mut self.frame else { return };
        match *event {
            Event::Resized(size) => frame.follow(Metrics { size, ..frame.metrics() }),
            Event::Rescaled(scale) => frame.follow(Metrics { scale, ..frame.metrics() }),
            _ => {}
        }
    }

    pub fn frame_interval(&self, catch_up: Duration) -> Duration {
        // Some drivers promise vsync and do not wait, such as while a window is covered.
        const SYNCED_CAP: f32 = 500.0;
        let Some((frame, settings)) = &self.frame else { return Duration::ZERO };
        let every = |rate: f32| {
            if rate >= 1.0 { Duration::from_secs_f32(1.0 / rate) } else { Duration::ZERO }
        };
        let display = match (settings.vsync, self.synced) {
            _ if is_hidden(&**frame) => (catch_up / 2).min(Duration::from_millis(50)),
            (true, true) if !self.resting => every(SYNCED_CAP),
            (false, _) if !self.resting => Duration::ZERO,
            _ => every(frame.refresh_rate().unwrap_or(60.0)),
        };
        display.max(every(settings.frame_cap as f32))
    }

    /// Draws a frame at `alpha`, or with `None` shows the last one again.
    pub fn show(
        &mut self,
        services: &mut Services,
        locals: &Locals,
        composer: &mut Composer,
        alpha: Option<f32>,
    ) -> Result {
        let (Some((frame, settings)), Some(renderer)) = (&mut self.frame, &mut self.renderer)
        else {
            return Ok(());
        };
        let (window, old) = (&services.window, self.appearance.as_ref());
        if let Some(new) = changed_appearance(window, self.caret, self.free_cursor, old) {
            frame.set_appearance(self.appearance.insert(new));
        }
        if let Some(text) = self.copied.take() {
            frame.copy(&text);
        }
        if let Some(alpha) = alpha.filter(|_| frame.is_read()) {
            frame.read_out(services.describe(locals, alpha));
        }
        if is_hidden(&**frame) || !renderer.is_ready()? {
            self.repeats.forget();
            self.synced = false;
            return Ok(());
        }
        if !frame.keeps_picture() {
            self.repeats.forget();
        }
        if frame.visibility() == Visibility::Waiting {
            return Ok(());
        }
        let metrics = frame.metrics();
        if let Some(alpha) = alpha {
            composer.compose_all(services, locals, metrics, alpha)?;
        }
        if frame.visibility() == Visibility::Shown {
            self.synced = renderer.set_vsync(settings.vsync);
            let list = composer.list(metrics, services.window.clear_color);
            self.resting = frame.keeps_picture() && self.repeats.is_shown(list);
            if self.resting {
                return Ok(());
            }
            let start = services.profiler.start();
            if self.synced {
                frame.will_present();
            }
            let stats = renderer.render(list)?;
            if self.synced && !stats.is_skipped {
                frame.has_presented();
            }
            if stats.is_skipped || stats.is_provisional {
                self.repeats.forget();
            }
            services.stats.draw_calls = stats.draw_calls;
            services.profiler.stop(start, "Renderer", "render");
        }
        Ok(())
    }

    pub fn capture(&mut self, list: &DrawList) -> Result<Pixels> {
        Ok(self
            .renderer
            .as_mut()
            .ok_or_else(|| Error::new("there is no renderer"))?
            .capture(list)?)
    }
}

fn is_hidden(frame: &dyn Frame) -> bool {
    frame.visibility() == Visibility::Hidden || frame.metrics().size.min_element() == 0
}

fn changed_appearance(
    window: &Window,
    caret: Option<Rect>,
    free_cursor: bool,
    old: Option<&Appearance>,
) -> Option<Appearance> {
    let text_input = caret.or(window.caret);
    let is_secret = text_input.is_some() && window.secrecy >= Some(Secrecy::Typed);
    let cursor = match window.captured {
        _ if free_cursor => &Cursor::Arrow,
        true => &Cursor::Hidden,
        false => &window.cursor,
    };
    let loaded = |handle: &Handle<Image>| Some((*handle.get().ok()?).clone());
    let icon = window.icon.as_ref().and_then(loaded);
    let cursor_image = match cursor {
        Cursor::Image(handle, hotspot) => loaded(handle).zip(Some(*hotspot)),
        _ => None,
    };
    let (cursor_hidden, grab_cursor) =
        (*cursor == Cursor::Hidden, (window.grab_cursor || window.captured) && !free_cursor);
    let same = old.is_some_and(|old| {
        (old.text_input, old.is_secret) == (text_input, is_secret)
            && (&old.title, &old.icon, &old.cursor_image, old.cursor_hidden, old.grab_cursor)
                == (&window.title, &icon, &cursor_image, cursor_hidden, grab_cursor)
    });
    (!same).then(|| Appearance {
        title: window.title.clone(),
        icon,
        cursor_hidden,
        cursor_image,
        grab_cursor,
        text_input,
        is_secret,
    })
}
