//! Turns the ways that a window can fail to open into plain errors.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::plumbing::error::{Error, Result};

static STARTING: AtomicBool = AtomicBool::new(true);
static FIRST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Bevy panics when it cannot use the display. That is no bug, so it should not look like one.
pub(super) fn guarded(run: impl FnOnce()) -> Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Error::new(
            "there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are not set); `samara sim` runs without one",
        ));
    }
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match FIRST_PANIC.lock() {
        Ok(mut first) if STARTING.load(Ordering::Relaxed) => {
            _ = first.get_or_insert_with(|| panic.payload_as_str().unwrap_or("no cause given").to_owned())
        }
        _ => usual(panic),
    }));
    panic::catch_unwind(AssertUnwindSafe(run)).map_err(|payload| match payload.downcast::<Error>() {
        Ok(error) => *error,
        Err(payload) => match FIRST_PANIC.lock().ok().and_then(|mut first| first.take()) {
            Some(cause) => Error::new(format!("cannot open a window on this display: {cause}")),
            None => panic::resume_unwind(payload),
        },
    })
}

/// Ends the start with `error`. A plugin has no way to return one.
pub(super) fn give_up(error: Error) -> ! {
    panic::resume_unwind(Box::new(error))
}

/// From here on, a panic is a bug and is reported as one.
pub(super) fn finished() {
    STARTING.store(false, Ordering::Relaxed);
}
