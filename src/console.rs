//! The terminal that the program was started from: messages to it, and Ctrl-C from it.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::error::printable;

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

/// A flag that Ctrl-C or a request to terminate sets, so that a command can end tidily. A second
/// signal ends the process at once.
pub(crate) fn stop_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // If this fails, the signal only keeps its usual effect.
        let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    flag
}
