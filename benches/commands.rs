//! Times whole commands, start-up included: reachability of each map, import of each folder, and the bot.
//!
//!     cargo bench --no-default-features --bench commands -- [MAP | FOLDER]...

mod big_game;
#[path = "../examples/crowd.rs"]
#[expect(dead_code, reason = "the example's `main` is not used here")]
mod crowd;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crowd::{Crowd, TICKS};
use samara::sim::Level;

const ROUNDS: usize = 21;
/// Each lasts an hour, but for the last, which lasts until the adventure is done.
const HUNTS: [(&str, &str); 4] = [
    ("hunting-field", "70"),
    ("assets/adventure/maps/lilywood.ron", "7"),
    ("assets/adventure/maps/old-mine.ron", "14"),
    ("adventure", "1"),
];

/// `lantern-mine`, with eight levers along its way that each lay a platform.
fn mine_with_levers() -> String {
    let places = [(260, 0), (700, 0), (1500, 0), (1660, -360), (1050, -400), (260, -860), (900, -860), (1500, -1120)];
    let (mut levers, mut platforms) = (String::new(), String::new());
    for (flag, (x, y)) in places.into_iter().enumerate() {
        levers += &format!("(at: ({x}, {y}), flag: \"f{flag}\"),");
        platforms += &format!("(points: [({x}, {0}), ({1}, {0})], when: \"f{flag}\"),", y - 64, x + 50);
    }
    let map = include_str!("../maps/lantern-mine.ron");
    map.replacen("    ],\n    ladders:", &format!("{platforms}], switches: [{levers}], ladders:"), 1)
}

/// The median time of `samara ARGUMENTS`, in milliseconds. `prepare` is not timed.
fn time(arguments: &[&str], prepare: impl Fn()) -> Result<f64, Box<dyn Error>> {
    median(ROUNDS, arguments, prepare)
}

fn median(rounds: usize, arguments: &[&str], prepare: impl Fn()) -> Result<f64, Box<dyn Error>> {
    let mut times = Vec::new();
    for _ in 0..rounds {
        prepare();
        let start = Instant::now();
        let status = Command::new(env!("CARGO_BIN_EXE_samara"))
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        if !status.success() {
            return Err(format!("`samara {}` failed", arguments.join(" ")).into());
        }
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(*times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
}

fn main() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let out = scratch.path().join("out").display().to_string();
    let given = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    for source in Level::built_in_names().map(str::to_owned).chain(given) {
        if !Path::new(&source).is_dir() {
            let (load, reach) = (time(&["sim", &source, "--keys", "0"], || {})?, time(&["reach", &source], || {})?);
            let step_ns = Crowd::new(&Level::open(&source)?, 1000).run(TICKS);
            let (search, steps) = (reach - load, (reach - load) * 1e3 / step_ns);
            println!(
                "{source}: loads in {load:.1} ms, and reach takes {search:.1} ms more: {steps:.0} thousand body-steps"
            );
            continue;
        }
        let files = walkdir::WalkDir::new(&source).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
        let megabytes = files.filter(fs::Metadata::is_file).map(|file| file.len()).sum::<u64>() as f64 / 1e6;
        let import = time(&["import", &source, "--out", &out], || _ = fs::remove_dir_all(&out))?;
        println!(
            "{source}: {megabytes:.1} MB imports in {import:.0} ms, which is {:.0} MB a second",
            megabytes / import * 1000.0
        );
    }
    let mine = scratch.path().join("mine.ron").display().to_string();
    fs::write(&mine, mine_with_levers())?;
    println!("lantern-mine with eight levers: reach takes {:.0} ms in all", time(&["reach", &mine], || {})?);
    println!("adventure: check takes {:.0} ms", median(5, &["check", "adventure"], || {})?);
    let big = Path::new(env!("CARGO_TARGET_TMPDIR")).join("big-game");
    big_game::write(&big)?;
    let big = big.display().to_string();
    println!("{big}: check takes {:.0} ms", median(5, &["check", &big], || {})?);
    for (map, level) in HUNTS {
        let seconds = median(3, &["hunt", map, "--level", level], || {})? / 1000.0;
        println!("{map}: a hunt at level {level} takes {seconds:.1} s");
    }
    Ok(())
}
