//! What the window has to tell the user.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::Resource;

use crate::plumbing::console::print_message;
use crate::plumbing::error::Error;

const TOAST_SECONDS: f32 = 5.0;
/// A long toast stays until it can have been read.
const LETTERS_A_SECOND: f32 = 12.0;
const MAX_TOASTS: usize = 3;

/// What an error is about. Each has one at most, which stays until it is mended or dismissed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ErrorSource {
    Map,
    Tuning,
    Data,
    Art,
    Other,
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    /// Each with the seconds that it has left.
    pub toasts: VecDeque<(String, f32)>,
    pub errors: BTreeMap<ErrorSource, String>,
}

impl Notices {
    pub fn toast(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.toasts.retain(|(old, _)| *old != text);
        let seconds = (text.len() as f32 / LETTERS_A_SECOND).clamp(TOAST_SECONDS, 3.0 * TOAST_SECONDS);
        self.toasts.push_back((text, seconds));
        if self.toasts.len() > MAX_TOASTS {
            self.toasts.pop_front();
        }
    }

    pub fn warn(&mut self, text: String) {
        print_message(format_args!("warning: {text}"));
        self.toast(text);
    }

    pub fn error(&mut self, source: ErrorSource, error: &Error) {
        print_message(format_args!("error: {error}"));
        self.errors.insert(source, error.to_string());
    }

    /// Shows the error, or else toasts `success` and clears the last error from `source`.
    pub fn report(&mut self, source: ErrorSource, result: Result<(), Error>, success: impl Into<String>) {
        match result {
            Err(error) => self.error(source, &error),
            Ok(()) => {
                self.errors.remove(&source);
                self.toast(success);
            }
        }
    }
}
