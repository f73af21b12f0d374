//! Sound effects. With no audio device they are simply never heard.

use std::collections::HashMap;

use bevy::audio::Volume;
use bevy::prelude::*;

use super::art::{asset_path, names_in};
use crate::combat::{ArrowKind, CombatEvent, Impact, MobHit};
use crate::controls::Settings;
use crate::level::MapProgress;
use crate::physics::{BodyEvent, PortalKind, SpatialIndex};
use crate::session::Ticked;

/// Longer than any effect. Without a device nothing plays, so nothing would end by itself.
const SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sounds>().add_systems(Update, (choose.pipe(play), expire));
}

/// Every effect, by a name such as `sounds/jump`.
#[derive(Resource)]
struct Sounds(HashMap<String, Handle<AudioSource>>);

impl FromWorld for Sounds {
    fn from_world(world: &mut World) -> Self {
        Self(
            names_in("sounds")
                .map(|name| (name.clone(), world.load_asset(asset_path(&format!("{name}.wav")))))
                .collect(),
        )
    }
}

#[derive(Component)]
struct Expires(f32);

fn choose(
    (mut hits, mut events, mut ticks): (MessageReader<MobHit>, MessageReader<CombatEvent>, MessageReader<Ticked>),
    index: Res<SpatialIndex>,
    progress: Res<MapProgress>,
    mut had_reached_goal: Local<bool>,
) -> Vec<&'static str> {
    let of_hits = hits.read().map(|hit| match hit {
        _ if hit.impact == Impact::Explosion => "explosion",
        MobHit { damage: 0, .. } => "miss",
        MobHit { critical: true, .. } => "critical",
        _ => "hit",
    });
    let of_events = events.read().filter_map(|event| match event {
        CombatEvent::Loosed(ArrowKind::Arrow { .. }) => Some("shoot"),
        CombatEvent::Loosed(ArrowKind::Bolt) => Some("magic"),
        CombatEvent::Loosed(ArrowKind::Blow) => Some("swing"),
        CombatEvent::Hurt { .. } => Some("hurt"),
        CombatEvent::Defeated => Some("defeat"),
        CombatEvent::PickedUp { .. } => Some("pickup"),
        _ => None,
    });
    let of_moves = ticks.read().filter_map(|Ticked { before, after, .. }| {
        let is_spring = index.portal_entered(after).is_some_and(|portal| portal.kind == PortalKind::Spring);
        let is_water = |body: &crate::physics::Body| index.is_water(body.position());
        let moves = [
            (is_spring, "spring"),
            (after.did(BodyEvent::Portal) || after.did(BodyEvent::Respawn), "portal"),
            (is_water(after) && !is_water(before), "splash"),
            (after.did(BodyEvent::Jump) || after.did(BodyEvent::Drop) || after.did(BodyEvent::Stroke), "jump"),
            (after.did(BodyEvent::Land), "land"),
        ];
        moves.into_iter().find(|(happened, _)| *happened).map(|(_, name)| name)
    });
    let fanfare = (!std::mem::replace(&mut *had_reached_goal, progress.reached_goal) && progress.reached_goal)
        .then_some("fanfare");
    let mut names: Vec<&str> = of_hits.chain(of_events).chain(of_moves).chain(fanfare).collect();
    // Six hits at once would only be six times as loud.
    names.sort_unstable();
    names.dedup();
    names
}

fn play(
    In(names): In<Vec<&'static str>>,
    mut commands: Commands,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    sounds: Res<Sounds>,
) {
    for name in names.into_iter().filter(|_| !settings.muted) {
        let Some(source) = sounds.0.get(&format!("sounds/{name}")) else { continue };
        let playback = PlaybackSettings::ONCE.with_volume(Volume::Linear(settings.volume * settings.volume));
        commands.spawn((AudioPlayer(source.clone()), playback, Expires(time.elapsed_secs() + SECONDS)));
    }
}

fn expire(mut commands: Commands, sounds: Query<(Entity, &Expires)>, time: Res<Time<Real>>) {
    for (entity, _) in sounds.iter().filter(|(_, Expires(at))| *at < time.elapsed_secs()) {
        commands.entity(entity).despawn();
    }
}

#[cfg(test)]
mod tests {
    use bevy::audio::{Decodable, Source};

    use super::*;
    use crate::view::art::embedded;

    #[test]
    fn every_effect_decodes_to_something_audible_that_ends_in_time() {
        for name in
            "jump land shoot swing hit critical miss hurt defeat pickup portal spring splash explosion magic fanfare"
                .split(' ')
        {
            let decoder = AudioSource { bytes: embedded(&format!("sounds/{name}.wav")).into() }.decoder();
            let rate = decoder.sample_rate().get() as f32;
            let samples: Vec<f32> = decoder.collect();
            let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!((0.1..0.9).contains(&peak), "{name} peaks at {peak}");
            assert!((0.05..SECONDS).contains(&(samples.len() as f32 / rate)), "{name}");
        }
    }
}
