//! What the window has to tell the user.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::Resource;

use crate::error::Error;

const TOAST_SECONDS: f32 = 5.0;
const MOST_TOASTS: usize = 3;

/// What an error is about. Each has one at most, which stays until it is mended or dismissed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Map,
    Tuning,
    Data,
    Other,
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    /// Each with the seconds that it has left.
    pub toasts: VecDeque<(String, f32)>,
    pub errors: BTreeMap<Source, String>,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.toasts.retain(|(old, _)| *old != text);
        self.toasts.push_back((text, TOAST_SECONDS));
        if self.toasts.len() > MOST_TOASTS {
            self.toasts.pop_front();
        }
    }

    pub fn fail(&mut self, source: Source, error: &Error) {
        crate::cli::say(format_args!("error: {error}"));
        self.errors.insert(source, error.to_string());
    }

    /// Shows the error, or else says `success` and clears the last error from `source`.
    pub fn report(&mut self, source: Source, result: Result<(), Error>, success: impl Into<String>) {
        match result {
            Err(error) => self.fail(source, &error),
            Ok(()) => {
                self.errors.remove(&source);
                self.say(success);
            }
        }
    }
}
