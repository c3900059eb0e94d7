//! What winit leaves out on Windows: frames while the window is dragged or resized, the end of the session, and
//! the order of windows.
#![expect(unsafe_code, reason = "these are calls to the system")]

use super::{SystemWindow, system};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    KillTimer, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE, SetTimer, SetWindowPos, USER_TIMER_MINIMUM,
    WM_ENDSESSION, WM_ENTERMENULOOP, WM_ENTERSIZEMOVE, WM_EXITMENULOOP, WM_EXITSIZEMOVE, WM_TIMER,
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

/// Puts `window` just under `other`, which may be another program's.
pub(super) fn put_under(window: u64, other: u64) {
    let only_order = SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE;
    // SAFETY: It takes no pointer to memory, and fails harmlessly on a window that is gone.
    unsafe { SetWindowPos(window as HWND, other as HWND, 0, 0, 0, 0, only_order) };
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
