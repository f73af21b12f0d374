//! Gives mobs, loot and arrows their sprites, from the state that they are in.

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
use crate::mechanics::damage::Skills;
use crate::mechanics::physics::{Body, Keys, Stance};
use crate::play::combat::mobs::APPEAR_MS;
use crate::play::combat::{Arrow, ArrowKind, CombatConfig, Item, Loot, Mob, PlayerId};

const DEATH_SECONDS: f64 = 0.6;
/// In a heap of mobs deeper than this, the rest would not be seen.
const MOB_LAYERS: f64 = 8.0;

/// The animation that a body's movement gives it, by its address, and when it began.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Playing {
    animation: usize,
    since: f64,
}

impl Playing {
    /// How long `animation` has played. Another than the last, or a rewind to before its start, begins anew.
    pub fn seconds(&mut self, animation: &Animation, now: f64) -> f64 {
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
        art.prepare_props(&["arrow", "bolt", "glow", "spells"]);
        config.rules.adventure().into_iter().for_each(|_| art.prepare_props(&["growth"]));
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

/// Scales a character to its body.
pub(super) fn fitted(place: Transform, look: &Look, body_height: f64) -> Transform {
    place.with_scale(Vec2::splat(look.scale_for(body_height) / look.scale).extend(1.0))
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
        if mob.of_game(rules).is_some() {
            let own =
                look.own_animation(&attack.animation).map(|it| it.once(mob.attack_seconds(draw_time.tick_seconds)));
            return (own.unwrap_or(look.animation("attack").at_share(share)), appeared);
        }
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
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    let ammo = super::ammo_of(&heroes, &config);
    let ammo = art
        .prop_if_prepared("loot")
        .and_then(|sheet| sheet.own_animation(&ammo).map(|_| ammo))
        .unwrap_or("arrows".into());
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
        let own = game_art.loot(&loot.item(), ammo == "stars", &mut art);
        let Some((sheet, shift)) = own.or_else(|| Some((art.prop(sheet)?, DVec2::ZERO))) else { continue };
        let color = Color::WHITE.with_alpha((f64::from(loot.ticks_left) * draw_time.tick_seconds).min(1.0) as f32);
        let bob = DVec2::NEG_Y * (2.0 + 2.0 * (draw_time.seconds * 3.0 + loot.serial as f64).sin());
        let at = map_view.snap(body.interpolated(draw_time.fraction) + bob + shift);
        let sprite = sheet.tinted(sheet.animation(&item).looped(draw_time.seconds), false, color);
        commands.entity(entity).insert((sprite, Depth::Loot.place(at, (loot.serial % 1000) as f32 / 100.0)));
    }
}

pub(super) fn draw_arrows(
    mut commands: Commands,
    arrows: Query<(Entity, &Arrow, Has<Sprite>)>,
    draw_time: Res<DrawTime>,
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    for (entity, arrow, is_drawn) in &arrows {
        let (picture, glow) = match arrow.kind() {
            ArrowKind::Arrow { glow } => ("arrow", glow),
            _ => ("bolt", None),
        };
        let picture = if arrow.look.is_empty() { picture } else { "spells" };
        let own = game_art.missile(arrow, &mut art);
        let (glow, look) = (glow.filter(|_| own.is_none()), own.or_else(|| art.prop(picture)));
        let (Some(position), Some(look)) = (arrow.interpolated(draw_time.fraction), look) else {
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
