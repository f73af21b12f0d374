//! On Windows the program has no console of its own, so that a double-click opens none.

use std::ffi::c_void;
use std::os::windows::io::AsRawHandle;

const PARENT_PROCESS: u32 = u32::MAX;
const ERROR_ICON: u32 = 0x10;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(window: *mut c_void, text: *const u16, title: *const u16, kind: u32) -> i32;
}

pub(super) fn join_terminal() {
    AttachConsole(PARENT_PROCESS);
}

pub(super) fn show_unheard_error(text: &str) {
    if std::io::stderr().as_raw_handle().is_null() {
        let [text, title] = [text, "The game cannot go on"].map(|it| Vec::from_iter(it.encode_utf16().chain([0])));
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), ERROR_ICON) };
    }
}
