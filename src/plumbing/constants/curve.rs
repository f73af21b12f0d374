//! Numbers that grow with a level.

use std::fmt;

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::plumbing::number::Px;

/// A value by level: linear between its points, level beyond them, and rounded. A file may give a plain
/// number for a value that is the same at every level.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(opaque, Clone, Default)]
pub(crate) struct Curve(pub Vec<(u32, f64)>);

impl Curve {
    pub fn flat(value: f64) -> Self {
        Self(vec![(1, value)])
    }

    pub fn at(&self, level: u32) -> f64 {
        let below = self.0.iter().rfind(|(point, _)| *point <= level);
        let above = self.0.iter().find(|(point, _)| *point > level);
        match (below, above) {
            (Some(&(low, from)), Some(&(high, to))) => {
                (from + (to - from) * f64::from(level - low) / f64::from(high - low)).round()
            }
            (Some(&(_, value)), None) | (None, Some(&(_, value))) => value.round(),
            (None, None) => 0.0,
        }
    }

    pub fn is_sound(&self) -> bool {
        self.is_within(0.0..=1e6)
    }

    /// For a curve that may also take away.
    pub fn is_sound_with_signs(&self) -> bool {
        self.is_within(-1e6..=1e6)
    }

    /// Whether its levels rise, and it has no value outside `values`.
    pub fn is_within(&self, values: std::ops::RangeInclusive<f64>) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0) && self.0.iter().all(|(_, value)| values.contains(value))
    }
}

impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0[..] {
            [(1, value)] => Px(value).serialize(serializer),
            _ => serializer.collect_seq(self.0.iter().map(|&(level, value)| (level, Px(value)))),
        }
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Curve {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or a list of (level, value)")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self, E> {
        Ok(Self::flat(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self, E> {
        Ok(Self::flat(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self, E> {
        Ok(Self::flat(value as f64))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut points: A) -> Result<Self, A::Error> {
        while let Some(point) = points.next_element()? {
            self.0.push(point);
        }
        Ok(self)
    }
}

pub(crate) fn is_amount(value: f64) -> bool {
    (0.0..=1e6).contains(&value)
}
