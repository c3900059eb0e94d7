//! A page's sound, through Web Audio. Each frame mixes a little ahead and schedules it. cpal's back
//! end has a fixed delay, and after a long frame plays what it missed all at once.

use crate::{SoundDevice, SoundFeed};
use footlight_core::{Error, Result};
use std::sync::{Arc, OnceLock};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, js_sys};

/// The events in which a browser lets a page start its sound.
const GESTURES: [&str; 4] = ["keydown", "mousedown", "pointerup", "touchend"];
/// The least and the most seconds that are mixed ahead. More are while frames are slow.
const AHEAD: (f64, f64) = (0.05, 0.25);

pub(crate) struct SystemDevice {
    /// Made by the first gesture.
    context: Arc<OnceLock<AudioContext>>,
    listener: js_sys::Function,
    feed: Option<SoundFeed>,
    /// The frame of the context's clock at which what is scheduled ends.
    end: f64,
    /// The context's time when more was last mixed, and a fading memory of the longest gap.
    last: f64,
    gap: f64,
    mixed: Vec<f32>,
    channel: Vec<f32>,
}

impl Default for SystemDevice {
    fn default() -> Self {
        let context = Arc::new(OnceLock::<AudioContext>::new());
        let shared = Arc::clone(&context);
        // Safari stops a context when a call comes in, and only another gesture starts it again.
        let wake = move || match shared.get() {
            Some(context) if context.state() == AudioContextState::Running => {}
            Some(context) => _ = context.resume(),
            None => _ = AudioContext::new().map(|new| (new.resume(), shared.set(new))),
        };
        let listener: js_sys::Function = Closure::<dyn FnMut()>::new(wake).into_js_value().into();
        for (window, gesture) in web_sys::window().iter().flat_map(|it| GESTURES.map(|g| (it, g))) {
            let _ = window.add_event_listener_with_callback_and_bool(gesture, &listener, true);
        }
        let (feed, end, last, gap, mixed, channel) = Default::default();
        Self { context, listener, feed, end, last, gap, mixed, channel }
    }
}

impl SystemDevice {
    fn running(&self) -> Option<&AudioContext> {
        self.context.get().filter(|context| context.state() == AudioContextState::Running)
    }

    fn mix_ahead(&mut self) -> Option<()> {
        let context = self.running()?.clone();
        let (now, rate) = (context.current_time(), f64::from(context.sample_rate()));
        let since = now - std::mem::replace(&mut self.last, now);
        self.gap = (self.gap * 0.99).max(since.min(AHEAD.1));
        // What was missed is not made up for. The clock that is read lags by a block or two.
        if self.end < now * rate {
            self.end = ((now + 0.01) * rate).ceil();
        }
        let wanted = (now + (2.0 * self.gap + 0.01).clamp(AHEAD.0, AHEAD.1)) * rate;
        let frames = (wanted - self.end) as usize;
        if frames < 256 {
            return Some(());
        }
        self.mixed.resize(2 * frames, 0.0);
        self.feed.as_mut()?.fill(&mut self.mixed, 2);
        let buffer = context.create_buffer(2, frames as u32, rate as f32).ok()?;
        for side in 0..2 {
            self.channel.clear();
            self.channel.extend(self.mixed[side..].iter().step_by(2));
            buffer.copy_to_channel(&self.channel, side as i32).ok()?;
        }
        let source = context.create_buffer_source().ok()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination()).ok()?;
        source.start_with_when(self.end / rate).ok()?;
        self.end += frames as f64;
        Some(())
    }
}

impl SoundDevice for SystemDevice {
    fn open(&mut self, connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result {
        let context = self.running().ok_or_else(|| Error::new("there has been no gesture yet"))?;
        let (rate, now) = (context.sample_rate(), context.current_time());
        (self.feed, self.last) = (Some(connect(rate as u32)), now);
        Ok(())
    }

    fn is_open(&mut self) -> bool {
        self.mix_ahead().is_some()
    }
}

impl Drop for SystemDevice {
    fn drop(&mut self) {
        for (window, gesture) in web_sys::window().iter().flat_map(|it| GESTURES.map(|g| (it, g))) {
            let _ =
                window.remove_event_listener_with_callback_and_bool(gesture, &self.listener, true);
        }
        if let Some(context) = self.context.get() {
            let _ = context.close();
        }
    }
}
