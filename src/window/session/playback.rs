//! Runs ticks from Bevy's fixed clock, records them, and fades out at a portal.

use std::time::Duration;

use bevy::prelude::*;

use super::{AppState, ErrorSource, Guests, InDialog, Latch, Notices, RunKeeper, TuningDocument, saving};
use crate::analysis::bot::Bot;
use crate::mechanics::physics::{Body, Keys, Movement};
use crate::play::combat::{Archer, AttackRecord, PlayerId, by_id};
use crate::play::level::{self, Crossing};
use crate::play::progression::{self, Panel};
use crate::play::sim::timeline::Timeline;
use crate::play::sim::{self, Edit, PartyKeys, TickCount};
use crate::plumbing::error::Result;

/// How long the screen takes to go dark at a portal, and to come back.
const FADE_SECONDS: f32 = 0.22;

#[derive(Resource, Default)]
pub(crate) struct Playback {
    /// By the studio, or the pause key.
    pub paused: bool,
    /// A view of the studio lies over the whole game.
    pub is_covered: bool,
    /// The map's art is on its way from the web site, so the player cannot see.
    pub is_waiting_for_art: bool,
    /// It plays until the player presses a key.
    pub bot: Option<Bot>,
    /// 1 is normal speed.
    pub speed: f64,
    /// The tick to stop at.
    pub last_tick: Option<u64>,
    /// From 0 to 1, how dark the screen is.
    pub fade: f32,
    /// How far to draw between the last two ticks.
    pub fraction: f64,
    /// The mobs were cleared away for a route, and come back when it ends.
    pub(super) restore_mobs: bool,
    /// A tick that has entered a portal, with its keys. It ends when the screen is dark.
    crossing: Option<(Crossing, PartyKeys)>,
    last_keys: Keys,
}

impl Playback {
    pub(super) fn until(last_tick: Option<u64>) -> Self {
        Self { speed: 1.0, fraction: 1.0, last_tick, ..default() }
    }

    pub fn has_ended(&self, now: TickCount) -> bool {
        self.last_tick.is_some_and(|last| now.0 >= last)
    }
}

fn is_stopped(playback: Res<Playback>, state: Res<State<AppState>>, in_dialog: Res<State<InDialog>>) -> bool {
    playback.paused || playback.is_covered || playback.is_waiting_for_art || *state != AppState::Playing || in_dialog.0
}

fn is_running(In(is_stopped): In<bool>, playback: Res<Playback>, now: Res<TickCount>) -> bool {
    !is_stopped && playback.crossing.is_none() && !playback.has_ended(*now)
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
    app.add_message::<Ticked>()
        .add_systems(First, is_stopped.pipe(set_clock).before(bevy::time::TimeSystems))
        .add_systems(FixedUpdate, play_tick.run_if(is_stopped.pipe(is_running)))
        .add_systems(
            RunFixedMainLoop,
            is_stopped.pipe(is_running).pipe(fade).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
}

fn set_clock(
    In(is_stopped): In<bool>,
    document: Res<TuningDocument>,
    playback: Res<Playback>,
    mut fixed: ResMut<Time<Fixed>>,
    mut time: ResMut<Time<Virtual>>,
    (mut latch, mut guests): (Single<&mut Latch>, ResMut<Guests>),
) {
    fixed.set_timestep(Duration::from_secs_f64(document.tuning.movement.dt()));
    time.set_relative_speed_f64(playback.speed);
    if is_stopped {
        time.pause();
        latch.forget_presses();
        guests.seats.iter_mut().for_each(|seat| seat.latch.forget_presses());
    } else {
        time.unpause();
    }
}

/// Runs `act` between two ticks, so any tick that is waiting at a portal ends first.
pub(super) fn with_timeline<T>(world: &mut World, act: impl FnOnce(&mut Timeline, &mut World) -> T) -> T {
    finish_crossing(world);
    world.resource_scope(|world, mut timeline: Mut<Timeline>| act(&mut timeline, world))
}

/// Makes and records edits, under the designer's present tuning.
pub(super) fn edit(world: &mut World, edits: Vec<Edit>) -> Result<()> {
    with_timeline(world, |timeline, world| {
        world.resource_scope(|world, document: Mut<TuningDocument>| timeline.retune(&document.tuning, world))?;
        timeline.edit(edits, world)
    })
}

pub(super) fn play_tick(world: &mut World) {
    let (edits, keys) = next_input(world);
    // A script's edits of the tuning reach the simulation by way of the document.
    let applied = world.resource_mut::<TuningDocument>().apply_replayed(&edits);
    // The timeline records these of its own.
    let made = edits
        .iter()
        .filter(|edit| !edit.changes_tuning() && !matches!(edit, Edit::Checksum(_) | Edit::Start))
        .cloned()
        .collect();
    if let Err(error) = applied.and_then(|()| edit(world, made)) {
        world.resource_mut::<Notices>().error(ErrorSource::Other, &error);
    }
    if let Some(warning) = Edit::check_map(&edits, world.resource()) {
        world.resource_mut::<Notices>().warn(warning);
    }

    let mut records = world.resource::<Messages<AttackRecord>>().get_cursor_current();
    let Some((before, after)) = level::player_body(world).zip(sim::run_tick(world, &keys.0)) else { return };
    let last_keys = std::mem::replace(&mut world.resource_mut::<Playback>().last_keys, keys.first());
    let tick = world.resource::<TickCount>().0;
    let attacks = records.read(world.resource()).cloned().collect();
    world.write_message(Ticked {
        tick,
        attacks,
        before,
        after,
        keys: keys.first(),
        pressed: keys.first().without(last_keys),
    });

    let crossing = Crossing::begun(world).unwrap_or_else(|error| {
        world.resource_mut::<Notices>().toast(error.to_string());
        None
    });
    match crossing {
        Some(crossing) => world.resource_mut::<Playback>().crossing = Some((crossing, keys)),
        None => record(world, keys, after, false),
    }
}

fn record(world: &mut World, keys: PartyKeys, body: Body, has_crossed: bool) {
    with_timeline(world, |timeline, world| timeline.record(keys, body, has_crossed, world));
    saving::after_tick(world, has_crossed);
}

/// The next tick's edits and keys: the bot's, or those queued for replay, until the player presses something.
fn next_input(world: &mut World) -> (Vec<Edit>, PartyKeys) {
    let mut players = world.query::<(&PlayerId, (&Archer, &Movement))>();
    let waits =
        Vec::from_iter(by_id(players.iter(world)).iter().map(|(_, (it, movement))| Latch::should_wait(it, movement)));
    let wait = waits.first().is_some_and(|wait| *wait);
    let first = world.query::<&mut Latch>().single_mut(world).map_or(Keys::NONE, |mut latch| latch.take(wait));
    let mut bot = world.resource_mut::<Playback>().bot.take().filter(|_| first == Keys::NONE);
    let mut live = PartyKeys::from(bot.as_mut().map_or(first, |bot| bot.keys(world)));
    let seats = &mut world.resource_mut::<Guests>().into_inner().seats;
    seats.truncate(waits.len().saturating_sub(1));
    for ((keys, seat), &wait) in live.0[1..].iter_mut().zip(seats).zip(waits.iter().skip(1)) {
        *keys = seat.latch.take(wait);
    }
    world.resource_mut::<Timeline>().is_altered |= bot.is_some();
    world.resource_mut::<Playback>().bot = bot;
    world.resource_mut::<RunKeeper>().has_play |= live != PartyKeys::default();
    with_timeline(world, |timeline, world| {
        if live != PartyKeys::default() {
            timeline.take_over(world);
        }
        timeline.next_queued(world).unwrap_or_else(|| {
            let restore_mobs = std::mem::take(&mut world.resource_mut::<Playback>().restore_mobs);
            (if restore_mobs { vec![Edit::Mobs(true)] } else { Vec::new() }, live)
        })
    })
}

/// Ends the tick that entered a portal, if one is waiting.
pub(crate) fn finish_crossing(world: &mut World) {
    let Some((crossing, keys)) = world.resource_mut::<Playback>().crossing.take() else { return };
    crossing.finish(world);
    if let Some(body) = level::player_body(world) {
        record(world, keys, body, true);
    }
}

fn fade(
    In(is_running): In<bool>,
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    (real, fixed): (Res<Time<Real>>, Res<Time<Fixed>>),
    panels: Query<&Panel>,
) {
    playback.fraction =
        if is_running && progression::is_running(panels) { fixed.overstep_fraction_f64().min(1.0) } else { 1.0 };
    // A slow frame, such as the one that builds the new map, must not skip the fade.
    let change = real.delta_secs().min(0.05) / FADE_SECONDS;
    playback.fade = (playback.fade + if playback.crossing.is_some() { change } else { -change }).clamp(0.0, 1.0);
    if playback.fade == 1.0 {
        commands.queue(finish_crossing);
    }
}
