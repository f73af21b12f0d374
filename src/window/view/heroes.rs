//! Gives heroes their sprites, from the state that they are in.

use bevy::prelude::*;

use super::actors::{Playing, fitted};
use super::art::Art;
use super::game_art::{Doings, Doll};
use super::{Depth, DrawTime, GameArt, MapView, game_art, redraw};
use crate::data::art::{Frame, Look, LookName};
use crate::mechanics::damage::{Skills, Stats};
use crate::mechanics::physics::{Body, Keys, SpatialIndex, Stance};
use crate::play::combat::{Archer, Buffs, CombatConfig, Health, PlayerId, Pose};
use crate::play::progression::Progress;

/// A picture of the player that gives no scale is drawn this tall.
const PLAYER_HEIGHT: f64 = 62.0;
const HURT_SECONDS: f64 = 0.3;
/// How far one climbs in a loop of the animation.
const CLIMB_CYCLE: f64 = 32.0;
/// How long the follow-through of an attack lasts.
const RELEASE_MS: f64 = 330.0;

/// The archer of another simulation, drawn faintly in this one.
#[derive(Component)]
pub(crate) struct Ghost(pub Body, pub Archer, pub Health, pub Stats);

#[derive(Component, Default)]
pub(super) struct TrailSprite;

/// How far an attack's animation has come. The shot is loosed half-way through it, whatever the wind-up.
fn attack_share(elapsed_ms: f64, windup_ms: f64) -> f64 {
    // A heavy blow has a long wind-up, and so less time for the rest.
    let release_ms = RELEASE_MS - (windup_ms / 2.0 - 90.0).clamp(0.0, 150.0);
    let quarters = [0.35 * windup_ms, 0.65 * windup_ms, release_ms, release_ms];
    let mut left = elapsed_ms;
    let share_of = |length: f64| {
        let share = if left >= length { 1.0 } else { left.max(0.0) / length };
        left -= length;
        share / 4.0
    };
    quarters.into_iter().map(share_of).sum()
}

fn pose<'a>(
    look: &'a Look,
    (body, archer, health): (&Body, &Archer, &Health),
    playing: &mut Playing,
    in_water: bool,
    draw_time: DrawTime,
    config: &CombatConfig,
) -> &'a Frame {
    let combat = &config.rules.combat;
    let ms = |ticks: u32| f64::from(ticks) * draw_time.tick_seconds * 1000.0;
    let since_hurt = (combat.invulnerable_ms - ms(health.invulnerable_ticks)) / 1000.0;
    let just_hurt = health.invulnerable_ticks > 0 && since_hurt < HURT_SECONDS;
    let moving = look.animation(match body.stance() {
        Stance::Ladder => "climb",
        Stance::Airborne if in_water => "swim",
        Stance::Airborne if body.velocity().y > 0.0 => "fall",
        Stance::Airborne => "jump",
        _ if body.is_prone() => "prone",
        _ if body.keys.has(Keys::LEFT) != body.keys.has(Keys::RIGHT) => "walk",
        _ => "stand",
    });
    let seconds = playing.seconds(moving, draw_time.seconds);
    match (body.stance(), archer.attack) {
        (Stance::Grounded, _) if health.is_knocked_out() => {
            look.own_animation("die").unwrap_or(look.animation("hurt")).once(since_hurt)
        }
        (Stance::Airborne, _) if just_hurt || health.is_knocked_out() => look.animation("hurt").once(since_hurt),
        (_, Some(attack)) => {
            let name = match attack.pose {
                Pose::Shoot => "shoot",
                Pose::Swing => "swing",
                Pose::Stab => "stab",
                Pose::Cast => "cast",
            };
            let elapsed =
                attack.follow_up.and_then(|start| attack.elapsed.checked_sub(start)).unwrap_or(attack.elapsed);
            look.animation(name).at_share(attack_share(ms(elapsed), attack.hit_ms))
        }
        (Stance::Ladder, _) => moving.at_share((body.position().y / CLIMB_CYCLE).rem_euclid(1.0)),
        _ => moving.looped(seconds),
    }
}

pub(super) fn draw(
    (mut commands, old_trails): (Commands, Query<Entity, With<TrailSprite>>),
    (archers, ghosts): (Query<(Entity, &Body, &Archer, &Health, &Stats)>, Query<(Entity, &Ghost)>),
    (drawn, classes): (Query<(&Playing, Option<&Doll>)>, Query<(&PlayerId, &Skills, &Buffs, Option<&Progress>)>),
    (draw_time, map_view, config, index): (Res<DrawTime>, Res<MapView>, Res<CombatConfig>, Res<SpatialIndex>),
    (mut art, game_art, mut last_outfits): (ResMut<Art>, Res<GameArt>, Local<Vec<LookName>>),
) {
    let (mut trails, mut outfits) = (Vec::new(), Vec::new());
    let faint = ghosts.iter().map(|(entity, Ghost(body, archer, health, stats))| (entity, body, archer, health, stats));
    for (entity, body, archer, health, stats) in archers.iter().chain(faint) {
        // A ghost looks like the first player.
        let own = classes.get(entity).ok().or_else(|| classes.iter().min_by_key(|(id, ..)| **id));
        let Some((&PlayerId(id), skills, buffs, progress)) = own else { continue };
        let (mut playing, last) = drawn.get(entity).map_or(default(), |(playing, doll)| (*playing, doll));
        let name = LookName::player(config.rules.catalog.class(skills.class()), stats.weapon);
        let outfit = progress.map_or(&[][..], |it| &it.outfit);
        outfits.extend(game_art.doll_name(outfit, stats.weapon));
        // A designer's own hero stays, until the player dresses up.
        let is_doll = game_art.is_shown() && !(outfit.is_empty() && art.folder().has_own(&name));
        let mut doll = is_doll.then(|| game_art.doll((outfit, stats.weapon), last, &mut art)).flatten();
        let Some(look) = doll.as_ref().map(|doll| doll.look.clone()).or_else(|| art.look(name)) else { continue };

        let is_in_water = index.is_water(body.position());
        let is_hurt = health.invulnerable_ticks > 0 && !health.is_knocked_out();
        let (color, depth) = if ghosts.contains(entity) {
            (Color::srgba(0.55, 0.75, 1.6, 0.6), Depth::Ghost)
        } else if buffs.boosts.hidden {
            (Color::srgba(0.6, 0.55, 0.8, 0.45), Depth::Player)
        } else if is_hurt && draw_time.blinks(0.09) {
            (Color::srgb(0.65, 0.55, 0.6), Depth::Player)
        } else if is_in_water && doll.is_none() {
            (Color::srgb(0.8, 0.92, 1.0), Depth::Player)
        } else {
            (Color::WHITE, Depth::Player)
        };
        let mut place = depth.place(map_view.snap(body.interpolated(draw_time.fraction)), 1.0 / (1 + id) as f32);
        if let Some(z) = game_art.depth_of(body, game_art::PLAYER).filter(|_| !ghosts.contains(entity)) {
            place.translation.z = z;
        }
        let is_flipped = (body.facing() < 0.0) != look.faces_left;
        let frame = if let Some(doll) = &mut doll {
            let is_knocked_out = health.is_knocked_out();
            let doings = Doings { body, archer, weapon: stats.weapon, is_hurt, is_knocked_out, is_in_water };
            if let Some((trail, seconds)) = doll.trail(doings, *draw_time, &game_art, &mut art) {
                let tint = color.with_alpha(color.alpha() * trail.at_rest().opacity(seconds));
                let sprite = trail.tinted(trail.at_rest().once(seconds), is_flipped, tint);
                trails.push((sprite, place.with_translation(place.translation + Vec3::Z * 0.01)));
            }
            doll.pose(doings, *draw_time, &game_art)
        } else {
            *pose(&look, (body, archer, health), &mut playing, is_in_water, *draw_time, &config)
        };
        let mut entity = commands.entity(entity);
        entity.insert((look.tinted(&frame, is_flipped, color), fitted(place, &look, PLAYER_HEIGHT), playing));
        match doll {
            Some(doll) => entity.insert(doll),
            None => entity.remove::<Doll>(),
        };
    }
    redraw(&mut commands, &old_trails, trails);
    // Only after a change, since a list of classes shows dolls that no hero wears.
    if game_art.is_shown() && outfits != *last_outfits {
        art.keep_dolls(&outfits);
        *last_outfits = outfits;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::art::tests::{aseprite, look, project, red};
    use crate::data::tuning::Rules;
    use crate::mechanics::damage::Weapon;
    use crate::testing::Scene;

    #[test]
    fn a_jump_starts_on_its_first_frame_whenever_it_is_made_and_holds_its_last() {
        let sheet =
            aseprite(4, r#"{"name": "idle", "from": 0, "to": 0}, {"name": "jump", "from": 1, "to": 3, "repeat": "1"}"#);
        let (_project, folder) =
            project(&[("characters/player.png", &red(40, 10)), ("characters/player.json", sheet.as_bytes())]);
        let look = look(&folder, LookName::player(Rules::default().class(), Weapon::Bow));
        let config = CombatConfig::default();
        let mut world = World::new();
        let archer = world.spawn(Archer::new(&default()));
        let (archer, health) = (archer.get().unwrap(), archer.get().unwrap());
        for wait in [1, 5, 8] {
            let mut playing = Playing::default();
            let bodies = Scene::flat().trace(&format!("{wait}; 1 J; 30"));
            let frames = (0..).zip(&bodies).map(|(tick, body)| {
                let time = DrawTime { seconds: f64::from(tick) * 0.03, tick_seconds: 0.03, ..default() };
                pose(&look, (body, archer, health), &mut playing, false, time, &config).rect.min.x / 10.0
            });
            let mut frames = Vec::from_iter(frames);
            frames.dedup();
            assert_eq!(frames, [0.0, 1.0, 2.0, 3.0, 0.0], "after {wait} ticks");
        }
    }
}
