//! Gives heroes, mobs, loot and arrows their sprites, from the state that they are in.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::{Art, ArtRevision, Sprites};
use super::interpolation::arrow_rotation;
use super::overdraw::Overdraw;
use super::{Depth, DrawTime, GameArt, MapView, game_art};
use crate::data::adventure::ItemKind;
use crate::data::art::{Animation, Frame, Look, LookName};
use crate::data::catalog::Gait;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Skills, Stats};
use crate::mechanics::physics::{Body, Keys, SpatialIndex, Stance};
use crate::play::combat::mobs::APPEAR_MS;
use crate::play::combat::{Archer, Arrow, ArrowKind, Buffs, CombatConfig, Health, Item, Loot, Mob, PlayerId, Pose};

/// A picture of the player that gives no scale is drawn this tall.
const PLAYER_HEIGHT: f64 = 62.0;
const HURT_SECONDS: f64 = 0.3;
const DEATH_SECONDS: f64 = 0.6;
/// How far one climbs in a loop of the animation.
const CLIMB_CYCLE: f64 = 32.0;
/// How long the follow-through of an attack lasts.
const RELEASE_MS: f64 = 330.0;
/// In a heap of mobs deeper than this, the rest would not be seen.
const MOB_LAYERS: f64 = 8.0;

/// The archer of another simulation, drawn faintly in this one.
#[derive(Component)]
pub(crate) struct Ghost(pub Body, pub Archer, pub Health, pub Stats);

/// The animation that a body's movement gives it, by its address, and when it began.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Playing {
    animation: usize,
    since: f64,
}

impl Playing {
    /// How long `animation` has played. Another than the last, or a rewind to before its start, begins anew.
    fn seconds(&mut self, animation: &Animation, now: f64) -> f64 {
        let animation = std::ptr::from_ref(animation).addr();
        if animation != self.animation || now < self.since {
            *self = Self { animation, since: now };
        }
        now - self.since
    }
}

/// What is not in sight yet must be ready when it comes.
pub(super) fn preload(
    mut art: ResMut<Art>,
    revision: Res<ArtRevision>,
    mobs: Query<&Mob>,
    (config, game_art): (Res<CombatConfig>, Res<GameArt>),
) {
    if revision.is_changed() || game_art.is_changed() {
        ["arrow", "bolt", "glow", "spells"].into_iter().for_each(|name| _ = art.prop(name));
        config.rules.adventure().into_iter().for_each(|_| _ = art.prop("growth"));
        let mut kinds = HashSet::new();
        for mob in mobs.iter().filter(|mob| kinds.insert(mob.kind_name())) {
            mob_look(mob, &config.rules, &game_art, &mut art);
        }
    }
}

/// Also gives whether it is the game's own.
fn mob_look(mob: &Mob, rules: &Rules, game_art: &GameArt, art: &mut Art) -> Option<(Arc<Sprites>, bool)> {
    let own = mob.of_game(rules).and_then(|mob| game_art.character(mob.art.as_ref())).and_then(|name| art.look(name));
    own.map(|look| (look, true)).or_else(|| Some((art.look(LookName::mob(&mob.kind(rules).look))?, false)))
}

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

/// Scales a character to its body.
pub(super) fn fitted(place: Transform, look: &Look, body_height: f64) -> Transform {
    place.with_scale(Vec2::splat(look.scale_for(body_height) / look.scale).extend(1.0))
}

pub(super) fn draw_archers(
    mut commands: Commands,
    (archers, ghosts): (Query<(Entity, &Body, &Archer, &Health, &Stats)>, Query<(Entity, &Ghost)>),
    (played, classes): (Query<&Playing>, Query<(&PlayerId, &Skills, &Buffs)>),
    (draw_time, map_view, config, index): (Res<DrawTime>, Res<MapView>, Res<CombatConfig>, Res<SpatialIndex>),
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    let faint = ghosts.iter().map(|(entity, Ghost(body, archer, health, stats))| (entity, body, archer, health, stats));
    for (entity, body, archer, health, stats) in archers.iter().chain(faint) {
        // A ghost looks like the first player.
        let own = classes.get(entity).ok().or_else(|| classes.iter().min_by_key(|(id, ..)| **id));
        let Some((&PlayerId(id), skills, buffs)) = own else { continue };
        let Some(look) = art.look(LookName::player(config.rules.catalog.class(skills.class()), stats.weapon)) else {
            continue;
        };
        let in_water = index.is_water(body.position());
        let is_blinking = health.invulnerable_ticks > 0 && !health.is_knocked_out() && draw_time.blinks(0.09);
        let (color, depth) = if ghosts.contains(entity) {
            (Color::srgba(0.55, 0.75, 1.6, 0.6), Depth::Ghost)
        } else if buffs.boosts.hidden {
            (Color::srgba(0.6, 0.55, 0.8, 0.45), Depth::Player)
        } else if is_blinking {
            (Color::srgb(0.65, 0.55, 0.6), Depth::Player)
        } else if in_water {
            (Color::srgb(0.8, 0.92, 1.0), Depth::Player)
        } else {
            (Color::WHITE, Depth::Player)
        };
        let mut playing = played.get(entity).copied().unwrap_or_default();
        let frame = pose(&look, (body, archer, health), &mut playing, in_water, *draw_time, &config);
        let mut place = depth.place(map_view.snap(body.interpolated(draw_time.fraction)), 1.0 / (1 + id) as f32);
        if let Some(z) = game_art.depth_of(body, game_art::PLAYER).filter(|_| !ghosts.contains(entity)) {
            place.translation.z = z;
        }
        commands.entity(entity).insert((
            look.tinted(frame, (body.facing() < 0.0) != look.faces_left, color),
            fitted(place, &look, PLAYER_HEIGHT),
            playing,
        ));
    }
}

pub(super) fn draw_mobs(
    mut commands: Commands,
    mobs: Query<(Entity, &Mob, &Body, Has<Sprite>, Option<&Playing>)>,
    (draw_time, map_view, config): (Res<DrawTime>, Res<MapView>, Res<CombatConfig>),
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    let (mut overdraw, mut looks) = (Overdraw::up_to(MOB_LAYERS), HashMap::new());
    for (entity, mob, body, is_drawn, playing) in &mobs {
        let kind = mob.kind(&config.rules);
        let size = DVec2::from(kind.size);
        if !map_view.sees(body.position(), (3.0 * size.max_element()).max(200.0))
            || !overdraw.admits(body.position(), size)
        {
            if is_drawn {
                commands.entity(entity).remove::<Sprite>();
            }
            continue;
        }
        let look = looks.entry(mob.kind_name()).or_insert_with(|| mob_look(mob, &config.rules, &game_art, &mut art));
        let Some((look, is_games)) = look else { continue };
        let mut playing = playing.copied().unwrap_or_default();
        let (frame, opacity) = mob_pose(look, *is_games, (mob, body), &mut playing, *draw_time, &config.rules);
        let of_game = mob.of_game(&config.rules);
        let is_flipped =
            (body.facing() < 0.0) != look.faces_left && !(*is_games && of_game.is_some_and(|it| it.never_flips));
        let mut at = body.interpolated(draw_time.fraction);
        // A stand-in stands in the mob's box, which need not be at its feet.
        if of_game.is_some() && !*is_games {
            let hitbox = mob.hitbox(body, &config.rules);
            at += hitbox.centre().with_y(hitbox.max.y) - body.position();
        }
        let order = (mob.id() % 1000) as f32 / 1000.0;
        let mut place = Depth::Mobs.place(map_view.snap(at), 10.0 * order);
        let is_flying = kind.gait == Gait::Flies;
        if let Some(z) = game_art.depth_of(body, game_art::MOBS + order / 10.0).filter(|_| !is_flying) {
            place.translation.z = z;
        }
        let tint = match mob.ailments {
            it if it.is_frozen => Color::srgb(0.65, 0.85, 1.0),
            it if it.poison_ticks > 0 => Color::srgb(0.75, 1.0, 0.65),
            _ => Color::WHITE,
        };
        let sprite = look.tinted(frame, is_flipped, tint.with_alpha(opacity.max(0.0) as f32));
        commands.entity(entity).insert((sprite, fitted(place, look, size.y), playing));
    }
}

/// A mob's frame, and how opaque it is. The game's own mobs take as long to die as their frames say.
fn mob_pose<'a>(
    look: &'a Look,
    is_games: bool,
    (mob, body): (&Mob, &Body),
    playing: &mut Playing,
    draw_time: DrawTime,
    rules: &Rules,
) -> (&'a Frame, f64) {
    // Each mob is at its own point of the loop, or a herd would march in step.
    let seconds = draw_time.seconds + f64::from(mob.id()) * 0.23;
    let dead = mob.ticks_dead().map(|ticks| f64::from(ticks) * draw_time.tick_seconds);
    let appeared = 1.0 - f64::from(mob.ticks_to_appear()) * draw_time.tick_seconds * 1000.0 / APPEAR_MS;
    let name = match body.stance() {
        _ if mob.flinch_ticks > 0 => "hurt",
        Stance::Airborne if look.own_animation("jump").is_some() => "jump",
        Stance::Airborne => "walk",
        _ if body.keys != Keys::NONE => "walk",
        _ => "stand",
    };
    let moving = look.animation(name);
    let since_start = playing.seconds(moving, draw_time.seconds);
    if let Some((attack, share)) = mob.attack(rules) {
        // A charge repeats the second half for as long as it runs.
        let share = if mob.charging(rules).is_some() { 0.5 + (seconds * 4.0).fract() / 2.0 } else { share };
        return (look.animation(&attack.animation).at_share(share), appeared);
    }
    let dying = if mob.kind(rules).boss { 4.0 * DEATH_SECONDS } else { DEATH_SECONDS };
    match (dead, look.own_animation("die")) {
        (Some(dead), Some(death)) if is_games => {
            (death.once(dead), if dead < death.seconds() { death.opacity(dead).into() } else { 0.0 })
        }
        (Some(dead), Some(death)) => (death.at_share(dead / dying), f64::from(dead < dying)),
        (Some(dead), None) => (look.animation("hurt").frame(0), 1.0 - dead / dying),
        _ if name == "jump" && !is_games && !moving.ends => {
            (moving.at_share(if body.velocity().y < 0.0 { 0.0 } else { 1.0 }), appeared)
        }
        _ => {
            let seconds = if moving.ends || matches!(name, "hurt" | "jump") { since_start } else { seconds };
            (moving.looped(seconds), appeared * f64::from(moving.opacity(seconds)))
        }
    }
}

pub(super) fn draw_loot(
    mut commands: Commands,
    (loot, heroes): (Query<(Entity, &Loot, &Body)>, Query<(&PlayerId, &Skills)>),
    (draw_time, map_view, config): (Res<DrawTime>, Res<MapView>, Res<CombatConfig>),
    mut art: ResMut<Art>,
) {
    let ammo = super::ammo_of(&heroes, &config);
    let ammo = art.prop("loot").and_then(|sheet| sheet.own_animation(&ammo).map(|_| ammo)).unwrap_or("arrows".into());
    for (entity, loot, body) in &loot {
        let (sheet, item) = match loot.item() {
            Item::Named(name) => {
                ("items", config.rules.adventure().and_then(|it| it.item(&name)).map(ItemKind::icon).unwrap_or(name))
            }
            Item::Coins(_) => ("loot", "coins".into()),
            Item::Arrows(_) => ("loot", ammo.clone()),
            Item::HpPotion => ("loot", "hp_potion".into()),
            Item::MpPotion => ("loot", "mp_potion".into()),
        };
        let Some(sheet) = art.prop(sheet) else { continue };
        let color = Color::WHITE.with_alpha((f64::from(loot.ticks_left) * draw_time.tick_seconds).min(1.0) as f32);
        let bob = DVec2::NEG_Y * (2.0 + 2.0 * (draw_time.seconds * 3.0 + loot.serial as f64).sin());
        let place = Depth::Loot
            .place(map_view.snap(body.interpolated(draw_time.fraction) + bob), (loot.serial % 1000) as f32 / 100.0);
        commands
            .entity(entity)
            .insert((sheet.tinted(sheet.animation(&item).looped(draw_time.seconds), false, color), place));
    }
}

pub(super) fn draw_arrows(
    mut commands: Commands,
    arrows: Query<(Entity, &Arrow, Has<Sprite>)>,
    draw_time: Res<DrawTime>,
    mut art: ResMut<Art>,
) {
    for (entity, arrow, is_drawn) in &arrows {
        let (picture, glow) = match arrow.kind() {
            ArrowKind::Arrow { glow } => ("arrow", glow),
            _ => ("bolt", None),
        };
        let picture = if arrow.look.is_empty() { picture } else { "spells" };
        let (Some(position), Some(look)) = (arrow.interpolated(draw_time.fraction), art.prop(picture)) else {
            // A rewind may have put it back on the string.
            if is_drawn {
                commands.entity(entity).remove::<Sprite>().despawn_children();
            }
            continue;
        };
        let place = Depth::Arrows.place(position, 1.0).with_rotation(arrow_rotation(arrow));
        commands
            .entity(entity)
            .insert((look.sprite(look.animation(&arrow.look).looped(draw_time.seconds), look.faces_left), place));
        if let Some((red, green, blue)) = glow.filter(|_| !is_drawn)
            && let Some(streak) = art.prop("glow")
        {
            let streak = streak.tinted(streak.first_frame(), false, Color::srgb_u8(red, green, blue));
            commands.entity(entity).with_child((streak, Transform::from_xyz(-16.0, 0.0, -0.5)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::art::tests::{aseprite, look, project, red};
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
