//! What a browser's canvas needs that a window does not.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event};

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
/// asks the browser for it back, sets `away` meanwhile, and sets `lost` when it is back.
pub(crate) fn flag_lost_context(away: Arc<AtomicBool>, lost: Arc<AtomicBool>) {
    for (name, flag) in [("webglcontextlost", away), ("webglcontextrestored", lost)] {
        let call = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // A canvas that a game presents to has this, and the page may have others.
            let canvas = event.target().and_then(|it| it.dyn_into::<Element>().ok());
            if canvas.is_some_and(|canvas| canvas.has_attribute("data-raw-handle")) {
                event.prevent_default();
                flag.store(true, Ordering::Relaxed);
            }
        });
        let call = call.into_js_value().unchecked_into();
        let _ =
            document().map(|it| it.add_event_listener_with_callback_and_bool(name, &call, true));
    }
}
