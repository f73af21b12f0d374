//! The client's generator, CRand32, which is L'Ecuyer's taus88.

use std::fmt::{self, Display};
use std::str::FromStr;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::plumbing::error::{Error, quoted};

/// The three words that start every random stream, written `A,B,C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub [u32; 3]);

impl Default for Seed {
    fn default() -> Self {
        Self([12345, 67890, 13579])
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words: Option<Vec<u32>> = text.split(',').map(|word| word.trim().parse().ok()).collect();
        let refuse = || {
            Error::new(format!(
                "a seed is three whole numbers from 0 to {}, as in 1,2,3, not {}",
                u32::MAX,
                quoted(text)
            ))
        };
        words.and_then(|words| words.try_into().ok()).map(Self).ok_or_else(refuse)
    }
}

impl Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a},{b},{c}")
    }
}

/// A random stream. Copying it, or serialising it, saves its exact state.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CRand32([u32; 3]);

impl CRand32 {
    /// Starts a stream. Each word gets a bit set, so that none can be too small to cycle.
    pub fn new(Seed([a, b, c]): Seed) -> Self {
        Self([a | 0x10_0000, b | 0x1000, c | 0x10])
    }

    /// A stream for something other than damage, unrelated to any other `purpose` under the seed.
    pub(crate) fn side_stream(seed: Seed, purpose: u32) -> Self {
        let mut mixed = u64::from(purpose) + 1;
        Self::new(Seed(seed.0.map(|word| {
            // One round of SplitMix64.
            mixed = (mixed ^ u64::from(word) << 32).wrapping_add(0x9E37_79B9_7F4A_7C15);
            mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            (mixed >> 32) as u32
        })))
    }

    /// The next raw number.
    pub fn draw(&mut self) -> u32 {
        let step = |s: u32, mask: u32, a: u32, b: u32, d: u32| ((s & mask) << d) ^ (((s << a) ^ s) >> b);
        let [first, second, third] = self.0;
        self.0 = [step(first, !1, 13, 19, 12), step(second, !7, 2, 25, 4), step(third, !15, 3, 11, 17)];
        self.0[0] ^ self.0[1] ^ self.0[2]
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * factor(self.draw())
    }

    pub(crate) fn chance(&mut self, percent: f64) -> bool {
        f64::from(self.draw() % 1_000_000) < percent * 10_000.0
    }
}

/// A raw draw as the formulas use it, from 0 to 1 inclusive.
pub(crate) fn factor(raw: u32) -> f64 {
    f64::from(raw % 10_000_000) / 9_999_999.0
}
