//! A window takes the spot of another process's, with no gap and without disturbing the other windows.
//!
//! It opens hidden, is drawn, and then shows just under the old one, which goes.

use super::SystemWindow;
use footlight_describe::Describe;
use glam::{IVec2, UVec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::WindowAttributes;

/// Where a window is on the desktop.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub struct Spot {
    /// Wayland does not say.
    corner: Option<IVec2>,
    size: UVec2,
    is_maximised: bool,
    is_minimised: bool,
    is_focused: bool,
    /// What X11 or Windows calls it.
    id: u64,
}

impl Spot {
    pub(super) fn apply(&self, mut attributes: WindowAttributes) -> WindowAttributes {
        if let Some(IVec2 { x, y }) = self.corner {
            attributes = attributes.with_position(PhysicalPosition::new(x, y));
        }
        if self.size.min_element() > 0 {
            attributes = attributes.with_inner_size(PhysicalSize::new(self.size.x, self.size.y));
        }
        attributes.with_maximized(self.is_maximised).with_active(false).with_visible(false)
    }
}

impl SystemWindow {
    /// Where it is, for [`Desktop::replacing`](crate::Desktop::replacing).
    pub fn spot(&self) -> Spot {
        let corner = self.window.outer_position().ok().filter(|_| !self.minimised);
        Spot {
            corner: corner.map(|it| IVec2::new(it.x, it.y)),
            size: self.listener.size,
            is_maximised: self.window.is_maximized(),
            is_minimised: self.minimised,
            is_focused: self.listener.focused == Some(true),
            id: self.window.id().into(),
        }
    }

    /// Shows a window that is to replace another, under that one.
    pub fn reveal(&mut self) {
        let Some(old) = self.replaces else { return };
        if self.is_wayland() {
            return;
        }
        native::show_under(&self.window, old.id);
        if old.is_minimised {
            self.window.set_minimized(true);
        }
    }

    /// Takes the place of the other window, which has been at `last`, and the focus if that has it.
    pub fn take_spot(&mut self, last: Option<Spot>) {
        let Some((old, last)) = self.replaces.take().map(|old| (old, last.unwrap_or(old))) else {
            return;
        };
        if let Some(IVec2 { x, y }) = last.corner.filter(|_| last.corner != old.corner) {
            self.window.set_outer_position(PhysicalPosition::new(x, y));
        }
        if last.size != old.size && !last.is_minimised {
            self.resize(PhysicalSize::new(last.size.x, last.size.y));
        }
        if last.is_focused && !self.is_wayland() {
            native::focus(&self.window);
        }
    }
}

#[cfg(target_os = "linux")]
mod native {
    use winit::window::Window;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{
        AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, InputFocus,
        PropMode, StackMode,
    };
    use x11rb::rust_connection::RustConnection;
    use x11rb::wrapper::ConnectionExt as _;

    type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

    fn atom(x: &RustConnection, name: &str) -> Result<u32> {
        Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    /// winit's `with_active` does nothing on X11.
    pub fn show_under(window: &Window, old: u64) {
        let (new, old) = (u64::from(window.id()) as u32, old as u32);
        let show = || -> Result {
            let (x, screen) = x11rb::connect(None)?;
            let set = |name, value: u32| -> Result {
                let (name, kind) = (atom(&x, name)?, AtomEnum::CARDINAL);
                Ok(x.change_property32(PropMode::REPLACE, new, name, kind, &[value])?.check()?)
            };
            // A window manager gives no focus to a window whose time is 0.
            set("_NET_WM_USER_TIME", 0)?;
            let name = atom(&x, "_NET_WM_DESKTOP")?;
            let desktop = x.get_property(false, old, name, AtomEnum::CARDINAL, 0, 1)?.reply();
            if let Some(desktop) = desktop.ok().and_then(|it| it.value32()?.next()) {
                set("_NET_WM_DESKTOP", desktop)?;
            }
            window.set_visible(true);
            // The answer comes once the server has had the request to show it.
            window.inner_size();
            // The first is for a window manager, and the second works where there is none.
            let words = [2, old, StackMode::BELOW.into(), 0, 0];
            let message = ClientMessageEvent::new(32, new, atom(&x, "_NET_RESTACK_WINDOW")?, words);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            x.send_event(false, x.setup().roots[screen].root, manager, message)?;
            let below = ConfigureWindowAux::new().sibling(old).stack_mode(StackMode::BELOW);
            Ok(x.configure_window(new, &below)?.check()?)
        };
        let _ = show().inspect_err(|error| log::debug!("showing under the old window: {error}"));
        window.set_visible(true);
    }

    /// winit only asks the window manager, which may refuse or not be there.
    pub fn focus(window: &Window) {
        window.focus_window();
        let focus = || -> Result {
            let ((x, _), id) = (x11rb::connect(None)?, u64::from(window.id()) as u32);
            Ok(x.set_input_focus(InputFocus::PARENT, id, x11rb::CURRENT_TIME)?.check()?)
        };
        let _ = focus().inspect_err(|error| log::debug!("taking the focus: {error}"));
    }
}

#[cfg(not(target_os = "linux"))]
mod native {
    use winit::window::Window;

    #[cfg_attr(not(windows), expect(unused_variables, reason = "only Windows can be asked"))]
    pub fn show_under(window: &Window, old: u64) {
        #[cfg(windows)]
        crate::window::session::put_under(window.id().into(), old);
        window.set_visible(true);
    }

    pub fn focus(window: &Window) {
        window.focus_window();
    }
}
