//! Adds a skill as data, and uses it. `samara --data FILE` takes the same text.

use samara::physics::Keys;
use samara::sim::{Level, Simulation, Start};

const VOLLEY: &str = r#"(
    version: 3,
    skills: [(
        name: "volley", title: "Volley", ids: [3900001], key: 1, max_level: 10,
        cost: (mp: [(1, 20), (10, 40)], ammo: 3), shape: Pierce(factor: 0.5), hits: 3, targets: 2,
        formula: Standard, percent: [(1, 40), (10, 70)],
    )],
)"#;

const RANGE: &str = r#"(
    spawns: [(0, 0)],
    runs: [(points: [(-100, 0), (500, 0)])],
    mobs: [(kind: "dummy", at: (200, 0)), (kind: "dummy", at: (280, 0))],
)"#;

fn main() -> samara::Result<()> {
    let mut start = Start::new(Level::from_ron(RANGE)?);
    start.tuning.add_data(VOLLEY)?;
    // A new skill gets a tuning key for its level.
    start.tuning.set("levels.volley", "7")?;

    let mut simulation = Simulation::new(start);
    for keys in std::iter::once(Keys::skill(1)).chain([Keys::NONE; 40]) {
        simulation.tick(keys)?;
        for hit in simulation.hits() {
            println!(
                "tick {}: mob {} takes {}{}",
                simulation.ticks(),
                hit.mob,
                hit.damage,
                if hit.critical { "!" } else { "" }
            );
        }
    }
    Ok(())
}
