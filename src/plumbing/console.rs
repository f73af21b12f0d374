//! Messages to the terminal that the program was started from.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::plumbing::error::printable;

/// Prints a line to standard error. Unlike `eprintln!`, it cannot panic on a closed pipe.
pub(crate) fn print_message(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", message.to_string().split('\n').map(printable).collect::<Vec<_>>().join("\n"));
}

/// Runs `work`. If that takes more than a moment, `status` is shown: in place on a terminal, and as lines in a log.
pub(crate) fn with_progress<T>(status: impl Fn() -> String + Sync, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    let status = &status;
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            let mut wait = Duration::from_secs(2);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                if spinner.is_hidden() {
                    print_message(format_args!("progress: {}", status()));
                    wait = Duration::from_secs(5);
                } else {
                    spinner.set_message(printable(status()));
                    spinner.tick();
                    wait = Duration::from_millis(200);
                }
            }
            spinner.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
