//! What winit leaves out on Windows: frames while the window is dragged or resized, and the end of the session.
#![expect(unsafe_code, reason = "these are calls to the system")]

use super::{SystemWindow, system};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    KillTimer, SetTimer, USER_TIMER_MINIMUM, WM_ENDSESSION, WM_ENTERMENULOOP, WM_ENTERSIZEMOVE,
    WM_EXITMENULOOP, WM_EXITSIZEMOVE, WM_TIMER,
};
use winit::raw_window_handle::RawWindowHandle;

/// Tells our timer and our hook from any others.
const ID: usize = 0x464c;

pub(super) fn attach(window: &SystemWindow) {
    if let Some(RawWindowHandle::Win32(handle)) = window.handle() {
        // SAFETY: The window is alive and of this thread, and `hook` is of the type that is asked for.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(hook), ID, 0) };
    }
}

extern "system" fn hook(
    window: HWND,
    message: u32,
    w: WPARAM,
    l: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    match message {
        // The system runs a loop of its own between these, in which only a timer reaches us.
        WM_ENTERSIZEMOVE | WM_ENTERMENULOOP => {
            // SAFETY: The system has just named the window, and there is no callback.
            unsafe { SetTimer(window, ID, USER_TIMER_MINIMUM, None) };
        }
        WM_EXITSIZEMOVE | WM_EXITMENULOOP => {
            // SAFETY: As above.
            unsafe { KillTimer(window, ID) };
        }
        WM_TIMER if w == ID => _ = system::step_if_due(None),
        // The program may be ended as soon as this is answered. The other hooks have gone with the window.
        WM_ENDSESSION if w != 0 => {
            system::end();
            return 0;
        }
        _ => {}
    }
    // SAFETY: These are the arguments that the system gave.
    unsafe { DefSubclassProc(window, message, w, l) }
}
