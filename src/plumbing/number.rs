//! Numbers and lists as files hold them: checked while reading, so that errors have a place.

use std::fmt;

use bevy::math::DVec2;
use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) const COORDINATE: f64 = 1_000_000.0;
pub(crate) const LONGEST_LIST: usize = 100_000;
pub(crate) const PERIOD_MS: std::ops::RangeInclusive<f64> = 100.0..=600_000.0;

/// A finite number within the coordinate limit. Whole ones are written without `.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Px(pub f64);

impl Px {
    pub fn new(number: f64) -> Result<Self, String> {
        match number {
            _ if number.abs() <= COORDINATE => Ok(Self(number + 0.0)),
            _ if number.is_finite() => Err(format!("{number:e} is past the limit of ±{COORDINATE}")),
            _ => Err(format!("{number} is not a finite number")),
        }
    }
}

impl Serialize for Px {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f64(self.0) }
    }
}

impl<'de> Deserialize<'de> for Px {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(f64::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// `#[serde(with)]` for an `f64` that is read and written as a [`Px`].
pub(crate) mod px {
    use super::{Deserialize, Deserializer, Px, Serialize, Serializer};

    pub fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        Px(*number).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Px::deserialize(deserializer).map(|Px(number)| number)
    }
}

/// Makes a module like `px`, for a number within a range.
macro_rules! ranged {
    ($name:ident, $range:expr, $fault:literal) => {
        pub(crate) mod $name {
            pub use super::px::serialize;

            pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
                let number = super::px::deserialize(deserializer)?;
                if $range.contains(&number) { Ok(number) } else { Err(serde::de::Error::custom($fault)) }
            }
        }
    };
}

ranged!(scale, 0.01..=100.0, "a scale is from 0.01 to 100");
ranged!(share, 0.0..=1.0, "an opacity is from 0 to 1");
ranged!(phase, 0.0..=1.0, "a phase is a share of the period, from 0 to 1");
ranged!(period, super::PERIOD_MS, "a period is from 100 to 600000 ms");
ranged!(duration, 0.0.., "a time cannot be negative");

/// `#[serde(with)]` for a `DVec2` that is read and written as a [`Point`].
pub(crate) mod vector {
    use super::{DVec2, Deserialize, Deserializer, Point, Serialize, Serializer};

    pub fn serialize<S: Serializer>(vector: &DVec2, serializer: S) -> Result<S::Ok, S::Error> {
        Point(vector.x, vector.y).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
        Point::deserialize(deserializer).map(Point::vector)
    }
}

pub(crate) fn one() -> f64 {
    1.0
}

pub(crate) fn is_one(number: &f64) -> bool {
    *number == 1.0
}

/// `(x, y)`, or another pair of distances.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
pub(crate) struct Point(#[serde(with = "px")] pub f64, #[serde(with = "px")] pub f64);

impl From<DVec2> for Point {
    /// To the nearest thousandth of a pixel, so that sums of decimals stay short, and within the limit.
    fn from(point: DVec2) -> Self {
        let DVec2 { x, y } =
            ((point * 1000.0).round() / 1000.0).clamp(DVec2::splat(-COORDINATE), DVec2::splat(COORDINATE)) + 0.0;
        Self(x, y)
    }
}

impl Point {
    pub fn vector(self) -> DVec2 {
        DVec2::new(self.0, self.1)
    }

    /// A number that does not move keeps all its decimals.
    pub fn shift(&mut self, by: DVec2) {
        let moved = Self::from(self.vector() + by);
        *self = Self(if by.x == 0.0 { self.0 } else { moved.0 }, if by.y == 0.0 { self.1 } else { moved.1 });
    }
}

/// Reads a list, giving up as soon as it is longer than any limit allows.
pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    weighed_list(deserializer, |_| 1)
}

/// The same, for items that each count as `weight` entries.
pub(crate) fn weighed_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    weight: fn(&T) -> usize,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(fn(&T) -> usize);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let (mut list, mut total) = (Vec::new(), 0);
            while let Some(item) = items.next_element()? {
                total += self.0(&item);
                if total > LONGEST_LIST {
                    return Err(A::Error::custom(format!("this list is past the limit of {LONGEST_LIST} entries")));
                }
                list.push(item);
            }
            Ok(list)
        }
    }

    deserializer.deserialize_seq(List(weight))
}
