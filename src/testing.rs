//! What the tests of several modules share.

use std::path::PathBuf;

use bevy::math::DVec2;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

use crate::data::tuning::{Preset, Tuning};
use crate::mechanics::physics::Body;
use crate::play::sim::{Level, Script, Simulation, Start};

/// A small map to play scripts on, through the game's own systems.
pub struct Scene(pub Start);

/// The floor that most scenes stand on.
pub const FLAT: &str = "(points: [(-2000, 0), (2000, 0)])";

/// A run for a box on that floor, from `x` to 20 px right of it, that is too high to jump over.
pub fn gate(x: i32, fields: &str) -> String {
    format!("(points: [({x}, -300), ({0}, -300), ({0}, 0), ({x}, 0)], closed: true, {fields})", x + 20)
}

impl Scene {
    /// `fields` are a map's, without its brackets. The player starts at (0, 0).
    pub fn map(fields: &str) -> Self {
        Self(Start::new(Level::from_ron(&format!("(spawns: [(0, 0)], {fields})")).unwrap()))
    }

    /// These runs, over a wide floor far below that keeps the map's edges away.
    pub fn runs(runs: &str) -> Self {
        Self::with(runs, "")
    }

    pub fn with(runs: &str, fields: &str) -> Self {
        Self::map(&format!("runs: [{runs}, (id: 999, points: [(-5000, 3000), (5000, 3000)])], {fields}"))
    }

    pub fn flat() -> Self {
        Self::runs(FLAT)
    }

    pub fn v83(mut self) -> Self {
        self.0.tuning = Tuning::new(Preset::V83);
        self
    }

    /// A key with no section is one of movement's.
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        let key = if key.contains('.') { key.to_owned() } else { format!("movement.{key}") };
        self.0.tuning.set(&key, &value.to_string()).unwrap();
        self
    }

    pub fn at(mut self, x: f64, y: f64) -> Self {
        self.0.at = Some(DVec2::new(x, y));
        self
    }

    pub fn start(&self) -> Simulation {
        Simulation::new(self.0.clone())
    }

    /// The player after each tick.
    pub fn trace(&self, script: &str) -> Vec<Body> {
        play(&mut self.start(), script)
    }

    pub fn end(&self, script: &str) -> Body {
        self.trace(script).pop().unwrap()
    }
}

pub fn play(simulation: &mut Simulation, script: &str) -> Vec<Body> {
    collect(simulation, script, |simulation| vec![*simulation.player()])
}

/// What `look` sees after each tick.
pub fn collect<T>(simulation: &mut Simulation, script: &str, look: impl Fn(&Simulation) -> Vec<T>) -> Vec<T> {
    let script: Script = script.parse().unwrap();
    let tick = |(edits, keys): (_, crate::play::sim::PartyKeys)| {
        simulation.edit(edits).unwrap();
        simulation.tick_players(&keys.0).unwrap();
        look(simulation)
    };
    script.ticks().flat_map(tick).collect()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(point: DVec2, x: f64, y: f64) {
    assert!(point.abs_diff_eq(DVec2::new(x, y), 1e-6), "{point} is not ({x}, {y})");
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in:\n{text}");
}

/// The named maps in the folder that `SAMARA_REAL_MAPS` points to.
pub fn real_maps() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(std::env::var_os("SAMARA_REAL_MAPS").unwrap()).unwrap();
    let mut maps: Vec<PathBuf> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "xml"))
        .collect();
    maps.sort();
    assert!(!maps.is_empty());
    maps
}

/// Checks a property on `cases` values, the same ones in every run, and shrinks any that fails.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let config = ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    if let Err(failure) = TestRunner::new(config).run(&values, property) {
        panic!("{failure}");
    }
}

#[derive(Clone, Debug)]
enum Damage {
    Truncate,
    /// The next 200 bytes come twice.
    Repeat,
    /// The next digit becomes this.
    Number(&'static str),
    /// This many bytes become these.
    Replace(usize, Vec<u8>),
}

/// `text` with a few of the changes that a damaged file might have.
pub fn damaged(text: &str) -> impl Strategy<Value = String> + use<> {
    const NUMBERS: &[&str] = &["NaN", "inf", "-1", "1e999", "0", "99999999999999999999", "4294967295"];
    const MARKS: &[&str] = &["\"", "(", ")", "[", "{", "<", ">", "é", "\0", "&#x0;", "null", ",", ""];
    let damage = prop_oneof![
        1 => Just(Damage::Truncate),
        1 => Just(Damage::Repeat),
        3 => select(NUMBERS).prop_map(Damage::Number),
        1 => (0..12_usize, any::<u8>()).prop_map(|(length, byte)| Damage::Replace(length, vec![byte])),
        2 => (0..12_usize, select([NUMBERS, MARKS].concat())).prop_map(|(length, word)| Damage::Replace(length, word.into())),
    ];
    let text = text.to_owned();
    prop::collection::vec((any::<Index>(), damage), 1..4).prop_map(move |damages| {
        let mut bytes = text.clone().into_bytes();
        for (place, damage) in damages {
            let start = place.index(bytes.len() + 1);
            let rest = &bytes[start..];
            let (offset, length, new) = match damage {
                Damage::Truncate => (0, rest.len(), Vec::new()),
                Damage::Repeat => (0, 0, rest[..rest.len().min(200)].to_vec()),
                Damage::Number(word) => (rest.iter().position(u8::is_ascii_digit).unwrap_or(0), 1, word.into()),
                Damage::Replace(length, new) => (0, length, new),
            };
            let end = (start + offset + length).min(bytes.len());
            bytes.splice(start + offset..end, new);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    })
}
