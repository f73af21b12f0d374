//! The values that constants hold, and which of them each kind of constant accepts.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::plumbing::error::{Error, Result, quoted, unknown};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Flag(bool),
    Choice(&'static str),
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Choice(name) => name.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number { min: f64, max: f64, whole: bool },
    Flag,
    Choice(&'static [&'static str]),
}

impl Kind {
    pub fn within<T: Into<f64>>(self, range: RangeInclusive<T>) -> Self {
        let (min, max) = range.into_inner();
        Self::Number { min: min.into(), max: max.into(), whole: matches!(self, Self::Number { whole: true, .. }) }
    }

    /// Reads what a user typed for the constant `key`.
    pub fn parse(self, key: &str, text: &str) -> Result<Value> {
        let text = text.trim().trim_matches('"').trim();
        let refuse = || Error::new(format!("{key} must be {self}, not {}", quoted(text)));
        match self {
            Self::Number { min, max, whole } => {
                let fits = |number: &f64| (min..=max).contains(number) && (!whole || number.fract() == 0.0);
                text.parse().ok().filter(fits).map(Value::Number).ok_or_else(refuse)
            }
            Self::Flag => text.to_lowercase().parse().map(Value::Flag).map_err(|_| refuse()),
            Self::Choice(names) => {
                let name =
                    names.iter().find(|name| crate::plumbing::names::key(name) == crate::plumbing::names::key(text));
                name.map(|name| Value::Choice(name)).ok_or_else(|| unknown(key, text, names))
            }
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { min, max, whole: true } => write!(f, "a whole number from {min} to {max}"),
            Self::Number { min, max, .. } => write!(f, "a number from {min} to {max}"),
            Self::Flag => f.write_str("true or false"),
            Self::Choice(names) => f.write_str(&names.join(" or ")),
        }
    }
}

/// A field type that a constant can have.
pub(crate) trait Scalar: Copy {
    const KIND: Kind;
    fn to_value(self) -> Value;
    fn assign(&mut self, value: Value);
}

impl Scalar for f64 {
    const KIND: Kind = Kind::Number { min: f64::MIN, max: f64::MAX, whole: false };

    fn to_value(self) -> Value {
        Value::Number(self)
    }

    fn assign(&mut self, value: Value) {
        if let Value::Number(number) = value {
            *self = number;
        }
    }
}

impl Scalar for u32 {
    const KIND: Kind = Kind::Number { min: 0.0, max: u32::MAX as f64, whole: true };

    fn to_value(self) -> Value {
        Value::Number(self.into())
    }

    fn assign(&mut self, value: Value) {
        if let Value::Number(number) = value {
            *self = number as u32;
        }
    }
}

impl Scalar for bool {
    const KIND: Kind = Kind::Flag;

    fn to_value(self) -> Value {
        Value::Flag(self)
    }

    fn assign(&mut self, value: Value) {
        if let Value::Flag(flag) = value {
            *self = flag;
        }
    }
}
