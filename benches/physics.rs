//! What a body-step costs, and how that grows. The cases take turns, so that a noisy machine
//! slows them alike and their ratios hold.
//!
//!     cargo bench --no-default-features --bench physics -- MAP...

#[path = "../examples/crowd.rs"]
#[expect(dead_code, reason = "the example's `main` is not used here")]
mod crowd;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering};

use crowd::{Crowd, TICKS};
use samara::sim::Level;

const ROUNDS: usize = 7;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The map's footholds, `copies` times side by side, with `movers` moving platforms a jump above its floors.
fn repeated(level: &Level, copies: u32, movers: usize) -> samara::Result<Level> {
    let xs = || level.footholds().iter().flat_map(|foothold| [foothold.from.x, foothold.to.x]);
    let width = xs().fold(f64::MIN, f64::max) - xs().fold(f64::MAX, f64::min);
    let ids = level.footholds().iter().map(|foothold| foothold.id).max().unwrap_or(0);
    let mut footholds = String::new();
    for (copy, it) in (0..copies).flat_map(|copy| level.footholds().iter().map(move |foothold| (copy, foothold))) {
        let [id, prev, next] = [Some(it.id), it.prev, it.next].map(|id| id.map_or(0, |id| id + copy * ids));
        let [from, to] = [it.from, it.to].map(|end| (end.x + f64::from(copy) * width, end.y));
        footholds +=
            &format!("(id: {id}, from: {from:?}, to: {to:?}, prev: {prev}, next: {next}, group: {:?}),\n", it.group);
    }
    let mut runs = String::new();
    for floor in
        fastrand::Rng::with_seed(1).choose_multiple(level.footholds().iter().filter(|it| it.is_floor()), movers)
    {
        let (x, y, period) = (floor.from.x, floor.from.y - 60.0, 3000 + floor.id % 20 * 100);
        runs +=
            &format!("(points: [({x}, {y}), ({}, {y})], motion: (by: (200, -80), period_ms: {period})),", x + 100.0);
    }
    let spawn = <(f64, f64)>::from(level.spawn_point());
    Level::from_ron(&format!("(spawns: [{spawn:?}], footholds: [{footholds}], runs: [{runs}])"))
}

fn main() -> samara::Result<()> {
    let maps: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for map in if maps.is_empty() { vec!["hunting-field".to_owned()] } else { maps } {
        let level = Level::open(&map)?;
        let cases = [
            (level.clone(), 1000),
            (level.clone().with_plain_scan(), 1000),
            (repeated(&level, 1, 0)?, 1000),
            (repeated(&level, 10, 0)?, 1000),
            (level.clone(), 10_000),
            (repeated(&level, 1, 100)?, 1000),
        ];
        let (mut times, mut allocations) = ([const { Vec::new() }; 6], 0);
        for _ in 0..ROUNDS {
            for ((level, bodies), times) in cases.iter().zip(&mut times) {
                let (mut crowd, before) = (Crowd::new(level, *bodies), ALLOCATIONS.load(Ordering::Relaxed));
                let time = crowd.run(TICKS);
                allocations += ALLOCATIONS.load(Ordering::Relaxed) - before;
                times.push(time);
            }
        }
        let [indexed, scanned, once, tenfold, crowded, moving] =
            times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
        println!("{}, {} footholds, median of {ROUNDS}", level.name(), level.footholds().len());
        println!("  1,000 bodies          {indexed:6.1} ns a body-step");
        println!("  with a plain scan     {:6.2} times that", scanned / indexed);
        println!("  10 × the footholds    {:6.2} times that", tenfold / once);
        println!("  10 × the bodies       {:6.2} times that", crowded / indexed);
        println!("  100 moving platforms  {:6.2} times that", moving / once);
        println!("  allocations           {allocations:6}");
    }
    Ok(())
}
