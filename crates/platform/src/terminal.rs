//! Where a program's messages are read. On Windows a game has no console of its own.

/// The terminal that the program was started from, if there is one.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    is_absent: bool,
}

impl Terminal {
    /// On Windows, sends the output of a program that has no console to that of its parent, so that
    /// `--help` and the log show there. Elsewhere there is nothing to do.
    pub fn attach() -> Self {
        #[cfg(windows)]
        return Self { is_absent: !windows::attach() };
        #[cfg(not(windows))]
        Self { is_absent: false }
    }

    /// On Windows, shows `message` in a box if there is no terminal to have read it in, as after a
    /// double click.
    #[cfg_attr(not(windows), expect(unused_variables, reason = "only Windows has such a box"))]
    pub fn alert_if_absent(self, title: &str, message: &str) {
        if self.is_absent {
            #[cfg(windows)]
            windows::alert(title, message);
        }
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "these are calls to the system")]
mod windows {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    /// Returns whether standard error now leads anywhere.
    pub fn attach() -> bool {
        // SAFETY: These take no pointer, and fail harmlessly on a handle that is not open or if there is a
        // console already.
        unsafe {
            let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
            let before = streams.map(|stream| (stream, GetStdHandle(stream)));
            let redirected = before.map(|it| {
                Some(it).filter(|it| matches!(GetFileType(it.1), FILE_TYPE_DISK | FILE_TYPE_PIPE))
            });
            AttachConsole(ATTACH_PARENT_PROCESS);
            // That may have sent those to the console too.
            redirected
                .into_iter()
                .flatten()
                .for_each(|(stream, handle)| _ = SetStdHandle(stream, handle));
        }
        !std::io::stderr().as_raw_handle().is_null()
    }

    pub fn alert(title: &str, message: &str) {
        let [title, message] = [title, message]
            .map(|text| Vec::from_iter(text.encode_utf16().filter(|&unit| unit != 0).chain([0])));
        // SAFETY: Both strings end with a zero, and outlive the call. The box needs no owner.
        unsafe {
            MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR)
        };
    }
}
