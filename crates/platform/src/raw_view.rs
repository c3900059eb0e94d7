//! A view that belongs to a host, known only by its handles.
#![expect(unsafe_code, reason = "only the host knows that its handles are good")]

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle,
    RawWindowHandle, WindowHandle,
};

/// A `UIView`, `NSView`, `HWND`, X11 window, Wayland surface or canvas of a host's, as a
/// [`NativeWindow`](footlight_draw::NativeWindow). A window of winit's or SDL's is one already.
#[derive(Debug)]
pub struct RawView {
    window: RawWindowHandle,
    display: RawDisplayHandle,
}

impl RawView {
    /// The view `window`, on `display`.
    ///
    /// # Safety
    /// Both must stay valid until this is dropped. It must be used only on threads where the system
    /// allows that, which for UIKit, AppKit and a canvas is the main one.
    pub unsafe fn new(window: RawWindowHandle, display: RawDisplayHandle) -> Self {
        Self { window, display }
    }
}

// SAFETY: It only hands out copies of its handles, and the caller of `new` answers for their use.
unsafe impl Send for RawView {}
// SAFETY: As for `Send`.
unsafe impl Sync for RawView {}

impl HasWindowHandle for RawView {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: The caller of `new` keeps it valid for as long as `self` lives.
        Ok(unsafe { WindowHandle::borrow_raw(self.window) })
    }
}

impl HasDisplayHandle for RawView {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: The caller of `new` keeps it valid for as long as `self` lives.
        Ok(unsafe { DisplayHandle::borrow_raw(self.display) })
    }
}
