//! Runs the game with no window, and goes back in time to try a jump under another tuning.

use samara::physics::BodyEvent;
use samara::sim::{Level, Script, Simulation, Start, Tuning};

fn main() -> samara::Result<()> {
    let mut simulation = Simulation::new(Start::new(Level::open("proving-ground")?));
    simulation.play(&"190 R".parse()?)?;
    let before_the_ledge = simulation.snapshot();

    let jump: Script = "1 R J; 30 R".parse()?;
    for jump_speed in ["555", "600"] {
        let mut tuning = Tuning::default();
        tuning.set("movement.jump_speed", jump_speed)?;
        simulation.restore(&before_the_ledge);
        simulation.set_tuning(tuning);
        for keys in jump.keys() {
            simulation.tick(keys)?;
            if simulation.player().did(BodyEvent::Land) {
                println!("jump_speed {jump_speed} lands at {:.1}", simulation.player().position());
                break;
            }
        }
    }
    Ok(())
}
