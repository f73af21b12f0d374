//! What the tests of several modules share.

use std::path::PathBuf;

use bevy::math::DVec2;

use crate::physics::Body;
use crate::sim::{Level, Preset, Script, Simulation, Start, Tuning};

/// A small map to play scripts on, through the game's own systems.
pub struct Scene(pub Start);

/// The floor that most scenes stand on.
pub const FLAT: &str = "(points: [(-2000, 0), (2000, 0)])";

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
    let tick = |(edits, keys)| {
        simulation.edit(edits).unwrap();
        simulation.tick(keys).unwrap();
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

/// One of the changes that a damaged file might have.
pub fn mutate(text: &str, rng: &mut fastrand::Rng) -> Vec<u8> {
    let words = [
        "NaN",
        "inf",
        "-1",
        "1e999",
        "0",
        "99999999999999999999",
        "4294967295",
        "\"",
        "(",
        ")",
        "[",
        "{",
        "<",
        ">",
        "é",
        "\0",
        "&#x0;",
        "null",
        ",",
        "",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..12)).min(bytes.len());
        let digits = bytes[start..].iter().position(u8::is_ascii_digit).map(|at| start + at);
        match (rng.u8(..8), digits) {
            (0, _) => bytes.truncate(start),
            (1, _) => drop(bytes.splice(start..start, bytes[start..(start + 200).min(bytes.len())].to_vec())),
            (2, _) => drop(bytes.splice(start..end, [rng.u8(..)])),
            (3..6, Some(at)) => drop(bytes.splice(at..=at, words[rng.usize(..7)].bytes())),
            _ => drop(bytes.splice(start..end, words[rng.usize(..words.len())].bytes())),
        }
    }
    bytes
}
