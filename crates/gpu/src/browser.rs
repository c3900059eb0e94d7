//! What a browser's canvas needs that a window does not.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event};

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// A surface on a canvas that is not on the page.
pub(crate) fn scratch_surface(instance: &wgpu::Instance) -> Result<wgpu::Surface<'static>, String> {
    let canvas = document().and_then(|it| it.create_element("canvas").ok()).ok_or("no page")?;
    let target = wgpu::SurfaceTarget::Canvas(canvas.unchecked_into());
    instance.create_surface(target).map_err(|_| "the browser has none".to_owned())
}

/// wgpu does not notice that WebGL has lost its context, as it does when a phone switches apps. This
/// asks the browser for it back, and sets `lost` when it is back.
pub(crate) fn flag_lost_context(lost: Arc<AtomicBool>) {
    let Some(document) = document() else { return };
    let listen = |name, call: JsValue| {
        let once = web_sys::AddEventListenerOptions::new();
        once.set_once(true);
        once.set_capture(true);
        let call = call.unchecked_ref();
        let _ = document
            .add_event_listener_with_callback_and_add_event_listener_options(name, call, &once);
    };
    listen("webglcontextlost", Closure::once_into_js(|event: Event| event.prevent_default()));
    listen(
        "webglcontextrestored",
        Closure::once_into_js(move || lost.store(true, Ordering::Relaxed)),
    );
}
