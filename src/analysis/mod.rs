//! Questions about a map or a tuning, answered by running the real rules.

mod findings;
mod measure;
pub(crate) mod soak;

pub(crate) use findings::{Finding, findings};
pub(crate) use measure::Measure;
