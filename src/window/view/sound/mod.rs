//! Sound effects and music. With no audio device they are simply never heard.

mod game;

use std::sync::Arc;

use bevy::audio::{AddAudioSource, Decodable, Volume};
use bevy::prelude::*;

use super::art::{Art, ArtRevision};
use super::{GameArt, ViewSystems};
use crate::data::art::Samples;
use crate::data::art::Wanted;
use crate::data::catalog::AttackKind;
use crate::data::map::SwitchKind;
use crate::data::map::flags::{CauseKind, each};
use crate::mechanics::physics::{BodyEvent, PortalKind, SpatialIndex};
use crate::play::combat::{ArrowKind, CombatEvent, Impact, MobHit};
use crate::play::level::switches::Switched;
use crate::play::level::{Flags, MapLook, MapProgress};
use crate::play::progression::{Choice, ProgressEvent};
use crate::window::controls::Settings;
use crate::window::session::Ticked;
use game::{Cue, GameSounds};

/// An effect is cut off after this. Without a device nothing plays, so nothing would end by itself.
const SECONDS: f32 = 10.0;
/// One that takes longer than this to load has missed its moment.
const LATE_SECONDS: f32 = 0.4;
const EFFECTS: [&str; 33] = [
    "jump",
    "land",
    "shoot",
    "swing",
    "hit",
    "critical",
    "miss",
    "hurt",
    "defeat",
    "pickup",
    "portal",
    "spring",
    "splash",
    "explosion",
    "magic",
    "fanfare",
    "level_up",
    "drink",
    "warn",
    "slash",
    "chop",
    "throw",
    "fire",
    "ice",
    "lightning",
    "heal",
    "lever",
    "plate",
    "key",
    "break",
    "gate",
    "tick",
    "locked",
];

/// With no sound card, ALSA prints a page of errors as Bevy looks for one. Call this first, on the same thread.
pub(crate) fn quiet_sound_driver() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// A file that has been checked. It loops by itself, since Bevy's loop keeps every sample that it has played.
#[derive(Asset, TypePath)]
struct Sound {
    bytes: Arc<[u8]>,
    loops: bool,
}

impl Decodable for Sound {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples::new(self.bytes.clone(), self.loops).expect("a sound is opened once as it loads")
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Sound>().add_plugins(choosing_plugin);
}

fn choosing_plugin(app: &mut App) {
    app.add_systems(
        Update,
        (choose.pipe(play), of_switches.pipe(play), expire, play_music).in_set(ViewSystems::Sprites),
    );
}

/// It goes on through a portal, if the next map has the same.
#[derive(Component)]
struct Music(Arc<[u8]>);

#[derive(Component)]
struct Expires(f32);

fn choose(
    (mut hits, mut events, mut ticks): (MessageReader<MobHit>, MessageReader<CombatEvent>, MessageReader<Ticked>),
    (index, mut gains): (Res<SpatialIndex>, MessageReader<ProgressEvent>),
    (progress, game): (Res<MapProgress>, GameSounds),
    mut had_reached_goal: Local<bool>,
) -> Vec<Cue> {
    let mut cues = Vec::new();
    let hits = Vec::from_iter(hits.read().filter(|hit| game.of_hit(hit).map(|own| cues.extend(own)).is_none()));
    let events = Vec::from_iter(events.read().filter(|it| game.of_event(it).map(|own| cues.extend(own)).is_none()));
    let of_hits = hits.into_iter().map(|hit| match hit {
        _ if hit.impact == Impact::Explosion => "explosion",
        MobHit { damage: 0, .. } => "miss",
        MobHit { impact: Impact::Named(name), .. } if name == "heavy" => "chop",
        MobHit { impact: Impact::Named(name), .. } if let Some(own) = EFFECTS.into_iter().find(|own| own == name) => {
            own
        }
        MobHit { critical: true, .. } => "critical",
        _ => "hit",
    });
    let of_events = events.into_iter().filter_map(|event| match event {
        CombatEvent::Loosed(ArrowKind::Arrow { .. }, look) => Some(if look.is_empty() { "shoot" } else { "throw" }),
        CombatEvent::Loosed(ArrowKind::Bolt, _) => Some("magic"),
        CombatEvent::Loosed(ArrowKind::Blow, _) => Some("swing"),
        CombatEvent::Attacked { trail, .. } if trail == "swing" || trail == "sweep" => Some("slash"),
        CombatEvent::Healed { .. } => Some("heal"),
        CombatEvent::Hurt { .. } => Some("hurt"),
        CombatEvent::Defeated(_) => Some("defeat"),
        CombatEvent::PickedUp { .. } => Some("pickup"),
        CombatEvent::Buffed { .. } => Some("magic"),
        CombatEvent::Warned { is_boss: true, .. } | CombatEvent::Phase { .. } => Some("warn"),
        CombatEvent::Struck(AttackKind::Throw) => Some("swing"),
        CombatEvent::Struck(_) => Some("explosion"),
        _ => None,
    });
    let of_gains = gains.read().filter_map(|gain| match gain {
        ProgressEvent::LevelUp => Some("level_up"),
        ProgressEvent::Drank { .. } => Some("drink"),
        ProgressEvent::Chose(Choice::Finish(_)) => Some("fanfare"),
        ProgressEvent::Chose(_) => Some("pickup"),
        ProgressEvent::News(_) => None,
    });
    let of_moves = ticks.read().filter_map(|Ticked { before, after, .. }| {
        let is_spring = index.portal_entered(after).is_some_and(|portal| portal.kind == PortalKind::Spring);
        let is_water = |body: &crate::mechanics::physics::Body| index.is_water(body.position());
        let moves = [
            (is_spring, "spring"),
            (after.did(BodyEvent::Portal) || after.did(BodyEvent::Respawn), "portal"),
            (after.did(BodyEvent::Teleport), "magic"),
            (after.did(BodyEvent::Checkpoint), "pickup"),
            (after.did(BodyEvent::AirJump), "swing"),
            (is_water(after) && !is_water(before), "splash"),
            (after.did(BodyEvent::Jump) || after.did(BodyEvent::Drop) || after.did(BodyEvent::Stroke), "jump"),
            (after.did(BodyEvent::Land), "land"),
        ];
        moves.into_iter().find(|(happened, _)| *happened).map(|(_, name)| name)
    });
    let fanfare = (!std::mem::replace(&mut *had_reached_goal, progress.reached_goal) && progress.reached_goal)
        .then_some("fanfare");
    let names = of_hits.chain(of_events).chain(of_gains).chain(of_moves).chain(fanfare);
    cues.into_iter().chain(names.filter_map(|name| game.in_place_of(name))).collect()
}

/// A timer ticks twice a second, and twice as fast toward its end.
fn of_switches(
    (mut switched, mut ticks): (MessageReader<Switched>, MessageReader<Ticked>),
    (flags, index): (Res<Flags>, Res<SpatialIndex>),
    mut last_beat: Local<Option<u32>>,
) -> Vec<Cue> {
    let mut names = Vec::new();
    for news in switched.read() {
        let causes = each(news.causes)
            .filter_map(|place| Some((flags.wiring.causes.get(place)?.kind, flags.board.set >> place & 1 == 1)));
        names.extend(causes.filter_map(|cause| match cause {
            (CauseKind::Switch(SwitchKind::Target), true) => Some("break"),
            (CauseKind::Switch(kind @ (SwitchKind::Lever | SwitchKind::Plate)), _)
            | (CauseKind::Switch(kind), true) => Some(kind.word()),
            _ => None,
        }));
        names.extend((news.flags & flags.wiring.read() != 0).then_some("gate"));
    }
    let is_at_shut_door = |at: bevy::math::DVec2| {
        index.scenery.portals.iter().any(|it| !it.presence.is_there() && it.position.distance(at) < 30.0)
    };
    let tries =
        ticks.read().filter(|it| it.after.keys.up() && !it.before.keys.up() && is_at_shut_door(it.after.position()));
    names.extend((tries.count() > 0).then_some("locked"));
    let beat = flags.timers().map(|(_, ms)| (ms / if ms < 1500.0 { 250.0 } else { 500.0 }) as u32).min();
    names.extend((std::mem::replace(&mut *last_beat, beat) != beat && beat.is_some()).then_some("tick"));
    names.into_iter().map(Cue::from).collect()
}

fn play(
    In(mut cues): In<Vec<Cue>>,
    mut commands: Commands,
    (settings, time, game): (Res<Settings>, Res<Time<Real>>, GameSounds),
    (mut art, revision, mut sources): (ResMut<Art>, Res<ArtRevision>, ResMut<Assets<Sound>>),
    mut waiting: Local<Vec<(Cue, f32)>>,
) {
    let files = game.art.shown();
    if revision.is_changed() {
        EFFECTS.into_iter().for_each(|name| art.prepare(Wanted::Sound(format!("sounds/{name}"))));
        files.into_iter().for_each(|files| game.likely().iter().for_each(|path| _ = art.game_sound(files, path)));
    }
    // Six hits at once would only be six times as loud.
    cues.sort_unstable();
    cues.dedup();
    waiting.extend(cues.into_iter().filter(|_| !settings.muted).map(|cue| (cue, time.elapsed_secs() + LATE_SECONDS)));
    let mut ready = Vec::new();
    waiting.retain(|(Cue { of_game, own }, late)| {
        let loaded = files.zip(of_game.as_ref()).map_or(Some(None), |(files, path)| art.game_sound(files, path));
        let Some(bytes) = loaded else { return time.elapsed_secs() < *late };
        ready.extend(bytes.or_else(|| art.sound(format!("sounds/{}", (*own)?))));
        false
    });
    for bytes in ready {
        let playback = PlaybackSettings::ONCE.with_volume(volume(&settings));
        commands.spawn((
            AudioPlayer(sources.add(Sound { bytes, loops: false })),
            playback,
            Expires(time.elapsed_secs() + SECONDS),
        ));
    }
}

fn volume(settings: &Settings) -> Volume {
    Volume::Linear(if settings.muted { 0.0 } else { settings.volume * settings.volume })
}

fn play_music(
    mut commands: Commands,
    (look, settings, game_art): (Res<MapLook>, Res<Settings>, Res<GameArt>),
    (mut art, mut sources): (ResMut<Art>, ResMut<Assets<Sound>>),
    mut playing: Query<(Entity, &Music, Option<&mut AudioSink>)>,
) {
    // A designer's choice comes before the game's own.
    let of_game =
        game_art.shown().zip(game_art.map().and_then(|map| map.music.as_ref())).filter(|_| look.music.is_none());
    let Some(of_game) = of_game.map_or(Some(None), |(files, path)| art.game_sound(files, path)) else { return };
    let mut wanted = of_game.or_else(|| art.sound(format!("music/{}", look.music.as_ref()?)));
    for (entity, Music(bytes), sink) in &mut playing {
        match wanted.take_if(|wanted| Arc::ptr_eq(wanted, bytes) || wanted == bytes) {
            Some(same) => {
                commands.entity(entity).insert(Music(same));
                sink.into_iter().for_each(|mut sink| sink.set_volume(volume(&settings)));
            }
            None => commands.entity(entity).despawn(),
        }
    }
    if let Some(bytes) = wanted {
        let playback = PlaybackSettings::ONCE.with_volume(volume(&settings));
        commands.spawn((Music(bytes.clone()), AudioPlayer(sources.add(Sound { bytes, loops: true })), playback));
    }
}

fn expire(mut commands: Commands, sounds: Query<(Entity, &Expires)>, time: Res<Time<Real>>) {
    for (entity, _) in sounds.iter().filter(|(_, Expires(at))| *at < time.elapsed_secs()) {
        commands.entity(entity).despawn();
    }
}

#[cfg(test)]
mod tests {
    use bevy::audio::Source;

    use super::*;
    use crate::data::art::built_in;
    use crate::data::art::tests::put;
    use crate::data::project::Project;
    use crate::testing::Scene;
    use crate::window::session::SessionPlugin;
    use crate::window::session::tests::launch;
    use crate::window::view::tests::open_with;

    #[test]
    fn a_map_s_music_plays_until_it_names_another() {
        let folder = tempfile::tempdir().unwrap();
        let project = Some(Project::copy_built_in(crate::data::project::STARTER, folder.path()).unwrap());
        let tunes = ["hit", "land"].map(|name| built_in(&format!("sounds/{name}.wav")));
        ["a", "b"].iter().zip(tunes).for_each(|(name, bytes)| put(folder.path(), &format!("music/{name}.wav"), bytes));
        let mut panel = open_with(SessionPlugin { project, ..launch(Scene::flat().0, "") }, |app| {
            _ = app.init_asset::<Sound>().add_plugins(choosing_plugin)
        });
        for (name, expected) in [(Some("a"), &tunes[..1]), (Some("b"), &tunes[1..]), (None, &[])] {
            panel.state_mut().world_mut().resource_mut::<MapLook>().music = name.map(str::to_owned);
            panel.step();
            while panel.state().world().resource::<Art>().is_waiting() {
                panel.step();
            }
            let world = panel.state_mut().world_mut();
            assert!(
                world.query::<&Music>().iter(world).map(|music| &*music.0).eq(expected.iter().copied()),
                "{name:?}"
            );
        }
    }

    #[test]
    fn every_effect_decodes_to_something_audible_that_ends_in_time() {
        for name in EFFECTS {
            let decoder = Sound { bytes: built_in(&format!("sounds/{name}.wav")).into(), loops: false }.decoder();
            let rate = decoder.sample_rate().get() as f32;
            let samples: Vec<f32> = decoder.collect();
            let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!((0.1..0.9).contains(&peak), "{name} peaks at {peak}");
            assert!((0.02..2.0).contains(&(samples.len() as f32 / rate)), "{name}");
        }
    }
}
