//! Puts a canvas on the page. The browser's own loop calls winit.

use super::inbox::{Handler, Heard};
use super::{SystemWindow, Wanted};
use crate::web::Page;
use footlight_core::{Error, Event, Result, WindowSettings};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

/// A page has no loop of a game's own to fetch events for.
pub(super) enum Pump {}

impl Pump {
    pub fn pump(&mut self) -> bool {
        match *self {}
    }
}

pub(super) fn open(title: &str, settings: &WindowSettings) -> Result<SystemWindow> {
    let (page, place) = (Page::find()?, Rc::new(Cell::new(None)));
    let opened = Rc::clone(&place);
    let handler = Handler::new(Wanted::new(title, settings), move |it| opened.set(Some(it)));
    let inbox = Rc::downgrade(&handler.inbox);
    let typed = Closure::<dyn Fn(String, bool)>::new(move |text: String, is_composing: bool| {
        let caret = Some((text.len(), text.len())).filter(|_| !text.is_empty());
        let event = if is_composing { Event::Preedit(text, caret) } else { Event::Text(text) };
        inbox.upgrade().map(|inbox| inbox.heard.borrow_mut().push(Heard::Text(event)));
    });
    page.0.on_typed(typed.into_js_value());
    // That resumes the handler before it returns.
    EventLoop::new().map_err(no_window)?.spawn_app(handler);
    let mut window = place.take().ok_or_else(|| no_window("it was not opened"))??;
    // winit knows the size only once the browser has told it, after the game has begun.
    let area = page.0.canvas().get_bounding_client_rect();
    let size = glam::vec2(area.width() as f32, area.height() as f32) * window.listener.scale;
    window.listener.size = size.round().as_uvec2();
    Ok(window)
}

pub(super) fn attributes(_: &Wanted) -> Result<WindowAttributes> {
    Ok(Window::default_attributes().with_canvas(Some(Page::find()?.0.canvas())))
}

pub(super) fn no_window(cause: impl std::fmt::Display) -> Error {
    Error::new(cause).context("the page's canvas")
}
