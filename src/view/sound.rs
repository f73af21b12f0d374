//! Sound effects. With no audio device they are simply never heard.

use std::collections::HashMap;

use bevy::audio::Volume;
use bevy::prelude::*;

use super::art::embedded;
use crate::combat::{Cue, Impact, Look, MobHit};
use crate::controls::Settings;
use crate::game::Ticked;
use crate::physics::{BodyEvent, Effect, SpatialIndex};
use crate::world::Visit;

/// Longer than any effect. Without a device nothing plays, so nothing would end by itself.
const SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (choose.pipe(play), expire));
}

#[derive(Component)]
struct Expires(f32);

fn choose(
    (mut hits, mut cues, mut ticks): (MessageReader<MobHit>, MessageReader<Cue>, MessageReader<Ticked>),
    index: Res<SpatialIndex>,
    visit: Res<Visit>,
    mut celebrated: Local<bool>,
) -> Vec<&'static str> {
    let of_hits = hits.read().map(|hit| match hit {
        _ if hit.impact == Impact::Explosion => "explosion",
        MobHit { damage: 0, .. } => "miss",
        MobHit { critical: true, .. } => "critical",
        _ => "hit",
    });
    let of_cues = cues.read().filter_map(|cue| match cue {
        Cue::Loosed(Look::Arrow { .. }) => Some("shoot"),
        Cue::Loosed(Look::Bolt) => Some("magic"),
        Cue::Loosed(Look::Blow) => Some("swing"),
        Cue::Hurt { .. } => Some("hurt"),
        Cue::Defeated => Some("defeat"),
        Cue::PickedUp { .. } => Some("pickup"),
        _ => None,
    });
    let of_moves = ticks.read().filter_map(|Ticked { before, after, .. }| {
        let effect = index.scenery.triggers.get(after.trigger as usize).map(|trigger| trigger.effect);
        let is_water = |body: &crate::physics::Body| index.environment().is_water(body.position());
        let moves = [
            (after.did(BodyEvent::Portal) && matches!(effect, Some(Effect::Spring | Effect::Launch(_))), "spring"),
            (after.did(BodyEvent::Portal) || after.did(BodyEvent::Respawn), "portal"),
            (is_water(after) && !is_water(before), "splash"),
            (after.did(BodyEvent::Jump) || after.did(BodyEvent::Drop) || after.did(BodyEvent::Stroke), "jump"),
            (after.did(BodyEvent::Land), "land"),
        ];
        moves.into_iter().find(|(happened, _)| *happened).map(|(_, name)| name)
    });
    let fanfare = (!std::mem::replace(&mut *celebrated, visit.reached_goal) && visit.reached_goal).then_some("fanfare");
    let mut names: Vec<&str> = of_hits.chain(of_cues).chain(of_moves).chain(fanfare).collect();
    // Six hits at once would only be six times as loud.
    names.sort_unstable();
    names.dedup();
    names
}

fn play(
    In(names): In<Vec<&'static str>>,
    mut commands: Commands,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    mut sources: ResMut<Assets<AudioSource>>,
    mut loaded: Local<HashMap<&'static str, Handle<AudioSource>>>,
) {
    for name in names.into_iter().filter(|_| !settings.muted) {
        let source = loaded
            .entry(name)
            .or_insert_with(|| sources.add(AudioSource { bytes: embedded(&format!("sounds/{name}.wav")).into() }));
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
