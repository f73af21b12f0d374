//! Runs ticks from the fixed clock, and lets the studio pause, step and rewind them.

use std::time::Duration;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Desk, ErrorSource, Launch, Notices};
use crate::combat::AttackRecord;
use crate::controls::{Action, Latch, Shortcut};
use crate::error::Result;
use crate::physics::{Body, Keys};
use crate::sim::timeline::Timeline;
use crate::sim::{self, Edit, Level, Script, TickCount};
use crate::world;

/// How long the screen takes to go dark at a portal, and to come back.
const FADE_SECONDS: f32 = 0.22;

#[derive(Resource)]
pub(crate) struct Playback {
    /// By the studio.
    pub paused: bool,
    pub in_menu: bool,
    pub in_dialog: bool,
    /// A route has cleared the mobs away, until it ends.
    owes_mobs: bool,
    /// 1 is normal speed.
    pub speed: f64,
    /// From 0 to 1, how dark the screen is.
    pub fade: f32,
    /// A tick that has entered a portal, and waits for the dark before it changes the map.
    crossing: Option<Crossing>,
    /// How far to draw between the last two ticks.
    pub fraction: f64,
    last_keys: Keys,
}

impl Playback {
    fn is_held(&self) -> bool {
        self.paused || self.in_menu || self.in_dialog
    }
}

struct Crossing {
    keys: Keys,
    level: Level,
    portal: Option<String>,
}

/// A tick has been played, as opposed to sought through.
#[derive(Message, Clone, Debug)]
pub(crate) struct Ticked {
    pub tick: u64,
    pub attacks: Vec<AttackRecord>,
    pub before: Body,
    pub after: Body,
    pub keys: Keys,
    /// Those of `keys` that were not held the tick before.
    pub pressed: Keys,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Playback {
        paused: false,
        in_menu: false,
        in_dialog: false,
        owes_mobs: false,
        speed: 1.0,
        fade: 0.0,
        crossing: None,
        fraction: 1.0,
        last_keys: Keys::NONE,
    })
    .add_message::<Ticked>()
    .add_systems(First, set_clock.before(bevy::time::TimeSystems))
    .add_systems(FixedUpdate, play_tick.run_if(is_running))
    .add_systems(RunFixedMainLoop, (obey_shortcuts, fade).chain().in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

fn is_running(playback: Res<Playback>, launch: Res<Launch>, ticks: Res<TickCount>) -> bool {
    !playback.is_held() && playback.crossing.is_none() && launch.ticks.is_none_or(|limit| ticks.0 < limit)
}

fn set_clock(
    desk: Res<Desk>,
    playback: Res<Playback>,
    mut fixed: ResMut<Time<Fixed>>,
    mut time: ResMut<Time<Virtual>>,
    mut latch: ResMut<Latch>,
) {
    fixed.set_timestep(Duration::from_secs_f64(desk.tuning.movement.dt()));
    time.set_relative_speed_f64(playback.speed);
    if playback.is_held() {
        time.pause();
        latch.forget_presses();
    } else {
        time.unpause();
    }
}

fn with_timeline<T>(world: &mut World, act: impl FnOnce(&mut Timeline, &mut World) -> T) -> T {
    finish_crossing(world);
    world.resource_scope(|world, mut timeline: Mut<Timeline>| act(&mut timeline, world))
}

/// Makes and records edits, under the designer's present tuning.
pub(crate) fn edit(world: &mut World, edits: Vec<Edit>) -> Result<()> {
    with_timeline(world, |timeline, world| {
        world.resource_scope(|world, desk: Mut<Desk>| timeline.retune(&desk.tuning, world))?;
        timeline.edit(edits, world)
    })
}

/// Swaps the map under the player.
pub(super) fn reload(world: &mut World, level: Level) {
    with_timeline(world, |timeline, world| timeline.reload(level, world));
}

/// Plays on from here, dropping any recorded keys that lie ahead.
pub(crate) fn take_over(world: &mut World) {
    with_timeline(world, |timeline, world| timeline.take_over(world));
    world.resource_mut::<Playback>().paused = false;
}

/// Puts the player at `start`, and plays `route` with no mobs in the way.
pub(crate) fn demonstrate(world: &mut World, start: DVec2, route: Script) {
    take_over(world);
    world.resource_mut::<Playback>().owes_mobs |= world.resource::<world::Visit>().with_mobs;
    match edit(world, vec![Edit::Mobs(false), Edit::At(start)]) {
        Ok(()) => world.resource_mut::<Timeline>().queue(route),
        Err(error) => world.resource_mut::<Notices>().fail(ErrorSource::Other, &error),
    }
}

/// Pauses at `tick`.
pub(crate) fn seek(world: &mut World, tick: u64) {
    with_timeline(world, |timeline, world| timeline.seek(tick, world));
    world.resource_mut::<Playback>().paused = true;
}

/// Pauses after one more tick.
pub(crate) fn step(world: &mut World) {
    finish_crossing(world);
    play_tick(world);
    world.resource_mut::<Playback>().paused = true;
}

fn play_tick(world: &mut World) {
    let live = world.resource_mut::<Latch>().take();
    let (edits, keys) = with_timeline(world, |timeline, world| {
        if live != Keys::NONE {
            timeline.take_over(world);
        }
        timeline.next_queued(world).unwrap_or_else(|| {
            let owes_mobs = std::mem::take(&mut world.resource_mut::<Playback>().owes_mobs);
            (owes_mobs.then_some(Edit::Mobs(true)).into_iter().collect(), live)
        })
    });
    let absorbed = if edits.is_empty() { Ok(()) } else { world.resource_mut::<Desk>().absorb_edits(&edits) };
    if let Err(error) =
        absorbed.and_then(|()| edit(world, edits.into_iter().filter(|edit| !edit.is_of_tuning()).collect()))
    {
        world.resource_mut::<Notices>().fail(ErrorSource::Other, &error);
    }
    let mut records = world.resource::<Messages<AttackRecord>>().get_cursor_current();
    let Some((before, after)) = world::with_player(world, |body, _| *body).zip(sim::run_tick(world, keys)) else {
        return;
    };
    let pressed = keys.without(std::mem::replace(&mut world.resource_mut::<Playback>().last_keys, keys));
    let (tick, attacks) = (world.resource::<TickCount>().0, records.read(world.resource()).cloned().collect());
    world.write_message(Ticked { tick, attacks, before, after, keys, pressed });

    let level = world.resource::<Level>();
    match world::exit_taken(&after, level).map(|portal| (world::destination(portal, level), portal.to_portal.clone())) {
        Some((Ok(level), portal)) => {
            return world.resource_mut::<Playback>().crossing = Some(Crossing { keys, level, portal });
        }
        Some((Err(error), _)) => world.resource_mut::<Notices>().say(error.to_string()),
        None => {}
    }
    with_timeline(world, |timeline, world| timeline.record(keys, after, false, world));
}

/// Completes the tick that entered a portal.
pub(crate) fn finish_crossing(world: &mut World) {
    let Some(Crossing { keys, level, portal }) = world.resource_mut::<Playback>().crossing.take() else { return };
    world::enter(world, level, portal.as_deref());
    if let Some(body) = world::with_player(world, |body, _| *body) {
        with_timeline(world, |timeline, world| timeline.record(keys, body, true, world));
    }
}

fn fade(world: &mut World) {
    let change = world.resource::<Time<Real>>().delta_secs().min(0.05) / FADE_SECONDS;
    let overstep = world.resource::<Time<Fixed>>().overstep_fraction_f64().min(1.0);
    let running = world.run_system_cached(is_running).unwrap_or(false);
    let mut playback = world.resource_mut::<Playback>();
    playback.fraction = if running { overstep } else { 1.0 };
    playback.fade = (playback.fade + if playback.crossing.is_some() { change } else { -change }).clamp(0.0, 1.0);
    if playback.fade == 1.0 {
        finish_crossing(world);
    }
}

fn obey_shortcuts(world: &mut World, mut cursor: Local<bevy::ecs::message::MessageCursor<Shortcut>>) {
    let shortcuts: Vec<Shortcut> = cursor.read(world.resource()).copied().collect();
    for Shortcut(action) in shortcuts {
        match action {
            Action::Pause => world.resource_mut::<Playback>().paused ^= true,
            Action::Menu => world.resource_mut::<Playback>().in_menu ^= true,
            Action::StepForward => step(world),
            Action::StepBack => seek(world, world.resource::<TickCount>().0.saturating_sub(1)),
            _ => {}
        }
    }
}
