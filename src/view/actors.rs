//! Gives archers, mobs, loot and arrows their sprites, from the state that they are in.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::{Pictures, Sheet};
use super::interpolation::arrow_rotation;
use super::overdraw::Overdraw;
use super::{Depth, DrawTime, GameView};
use crate::combat::mobs::APPEAR_MS;
use crate::combat::{Archer, Arrow, ArrowKind, CombatConfig, Item, Loot, Mob};
use crate::damage::{MobLook, Weapon};
use crate::physics::{Body, Keys, SpatialIndex, Stance};

const LOOT: Sheet = Sheet::new("props/loot", [32.0, 32.0], [16.0, 30.0]);
const DEATH_SECONDS: f64 = 0.6;
/// In a heap of mobs deeper than this, the rest would not be seen.
const MOB_LAYERS: f64 = 8.0;

/// The archer of another simulation, drawn faintly in this one.
#[derive(Component)]
pub(crate) struct Ghost(pub Body, pub Archer);

/// The rows of the archer's sheet.
#[derive(Clone, Copy)]
enum Pose {
    Stand,
    Walk,
    Jump,
    Prone,
    Climb,
    Swim,
    Shoot,
    Swing,
    Hurt,
}

fn pose(body: &Body, archer: &Archer, in_water: bool, draw_time: DrawTime, config: &CombatConfig) -> (Pose, u32) {
    let combat = &config.rules.combat;
    let ms = |ticks: u32| f64::from(ticks) * draw_time.tick_seconds * 1000.0;
    let just_hurt = archer.invulnerable_ticks > 0 && combat.invulnerable_ms - ms(archer.invulnerable_ticks) < 300.0;
    match (body.stance(), archer.attack) {
        (Stance::Grounded, _) if archer.is_knocked_out() => (Pose::Hurt, 1),
        (Stance::Airborne, _) if just_hurt || archer.is_knocked_out() => (Pose::Hurt, 0),
        (_, Some(attack)) => {
            let stages = [combat.windup_ms * 0.35, combat.windup_ms, combat.windup_ms + 330.0];
            (
                if attack.melee { Pose::Swing } else { Pose::Shoot },
                stages.iter().filter(|&&start| ms(attack.elapsed) >= start).count() as u32,
            )
        }
        (Stance::Ladder, _) => (Pose::Climb, (body.position().y / 16.0).rem_euclid(2.0) as u32),
        (Stance::Airborne, _) if in_water => (Pose::Swim, draw_time.frame(4, 0.17)),
        (Stance::Airborne, _) => (Pose::Jump, u32::from(body.velocity().y > 0.0)),
        _ if body.is_prone() => (Pose::Prone, 0),
        _ if body.keys.has(Keys::LEFT) != body.keys.has(Keys::RIGHT) => (Pose::Walk, draw_time.frame(4, 0.14)),
        _ => (Pose::Stand, draw_time.frame(4, 0.35)),
    }
}

pub(super) fn draw_archers(
    mut commands: Commands,
    (archers, ghosts): (Query<(Entity, &Body, &Archer)>, Query<(Entity, &Ghost)>),
    (draw_time, game_view, config, index): (Res<DrawTime>, Res<GameView>, Res<CombatConfig>, Res<SpatialIndex>),
    mut pictures: Pictures,
) {
    let name =
        if config.rules.archer.weapon == Weapon::Bow { "characters/archer_bow" } else { "characters/archer_crossbow" };
    let sheet = Sheet::new(name, [112.0, 96.0], [56.0, 88.0]);
    for (entity, body, archer) in
        archers.iter().chain(ghosts.iter().map(|(entity, Ghost(body, archer))| (entity, body, archer)))
    {
        let in_water = index.is_water(body.position());
        let (pose, frame) = pose(body, archer, in_water, *draw_time, &config);
        let is_blinking = archer.invulnerable_ticks > 0 && !archer.is_knocked_out() && draw_time.frame(2, 0.09) == 0;
        let (color, depth) = if ghosts.contains(entity) {
            (Color::srgba(0.55, 0.75, 1.6, 0.6), Depth::Ghost)
        } else if is_blinking {
            (Color::srgb(0.65, 0.55, 0.6), Depth::Player)
        } else if in_water {
            (Color::srgb(0.8, 0.92, 1.0), Depth::Player)
        } else {
            (Color::WHITE, Depth::Player)
        };
        let sprite = Sprite { color, flip_x: body.facing() < 0.0, ..pictures.cell(sheet, frame, pose as u32) };
        commands.entity(entity).insert((
            sprite,
            sheet.anchor(),
            depth.place(game_view.snap(body.interpolated(draw_time.fraction)), 0.0),
        ));
    }
}

pub(super) fn draw_mobs(
    mut commands: Commands,
    mobs: Query<(Entity, &Mob, &Body, Has<Sprite>)>,
    (draw_time, game_view, config): (Res<DrawTime>, Res<GameView>, Res<CombatConfig>),
    mut pictures: Pictures,
) {
    let mut overdraw = Overdraw::up_to(MOB_LAYERS);
    for (entity, mob, body, is_drawn) in &mobs {
        let size = DVec2::from(mob.kind(&config.rules).size);
        if !game_view.sees(body.position(), 3.0 * size.max_element()) || !overdraw.admits(body.position(), size) {
            if is_drawn {
                commands.entity(entity).remove::<Sprite>();
            }
            continue;
        }
        let (name, painted_height) = match mob.kind(&config.rules).look {
            MobLook::Acornling => ("characters/acornling", 38.0),
            MobLook::Thistlehog => ("characters/thistlehog", 40.0),
            MobLook::Lanternowl => ("characters/lanternowl", 56.0),
            MobLook::Frostram => ("characters/frostram", 62.0),
            MobLook::Dummy => ("characters/dummy", 50.0),
        };
        let sheet = Sheet::new(name, [96.0, 96.0], [48.0, 88.0]);
        // Each mob is at its own point of the loop, or a herd would march in step.
        let own = DrawTime { seconds: draw_time.seconds + f64::from(mob.id()) * 0.23, ..*draw_time };
        let dying = mob.ticks_dead().map(|ticks| f64::from(ticks) * draw_time.tick_seconds / DEATH_SECONDS);
        let (row, frame) = match dying {
            Some(share) => (3, ((share * 4.0) as u32).min(3)),
            None if mob.flinch_ticks > 0 => (2, 0),
            None if body.keys != Keys::NONE => (1, own.frame(4, 0.15)),
            None => (0, own.frame(4, 0.28)),
        };
        let appeared = 1.0 - f64::from(mob.ticks_to_appear()) * draw_time.tick_seconds * 1000.0 / APPEAR_MS;
        let color = Color::WHITE.with_alpha(if dying.is_some_and(|share| share >= 1.0) {
            0.0
        } else {
            appeared.max(0.0) as f32
        });
        let sprite = Sprite { color, flip_x: body.facing() < 0.0, ..pictures.cell(sheet, frame, row) };
        let scale = Vec2::splat((mob.kind(&config.rules).size.1 / painted_height) as f32).extend(1.0);
        let place =
            Depth::Mobs.place(game_view.snap(body.interpolated(draw_time.fraction)), (mob.id() % 1000) as f32 / 100.0);
        commands.entity(entity).insert((sprite, sheet.anchor(), place.with_scale(scale)));
    }
}

pub(super) fn draw_loot(
    mut commands: Commands,
    loot: Query<(Entity, &Loot, &Body)>,
    (draw_time, game_view): (Res<DrawTime>, Res<GameView>),
    mut pictures: Pictures,
) {
    for (entity, loot, body) in &loot {
        let (column, row) = match loot.item() {
            Item::Coins(_) => (draw_time.frame(4, 0.13), 0),
            Item::Arrows(_) => (0, 1),
            Item::HpPotion => (1, 1),
            Item::MpPotion => (2, 1),
        };
        let color = Color::WHITE.with_alpha((f64::from(loot.ticks_left) * draw_time.tick_seconds).min(1.0) as f32);
        let bob = DVec2::NEG_Y * (2.0 + 2.0 * (draw_time.seconds * 3.0 + loot.serial as f64).sin());
        let place = Depth::Loot
            .place(game_view.snap(body.interpolated(draw_time.fraction) + bob), (loot.serial % 1000) as f32 / 100.0);
        commands.entity(entity).insert((Sprite { color, ..pictures.cell(LOOT, column, row) }, LOOT.anchor(), place));
    }
}

pub(super) fn draw_arrows(
    mut commands: Commands,
    arrows: Query<(Entity, &Arrow, Has<Sprite>)>,
    draw_time: Res<DrawTime>,
    mut pictures: Pictures,
) {
    for (entity, arrow, is_drawn) in &arrows {
        let Some(position) = arrow.interpolated(draw_time.fraction) else { continue };
        let (picture, glow) = match arrow.kind() {
            ArrowKind::Arrow { glow } => ("props/arrow", glow),
            _ => ("props/bolt", None),
        };
        let place = Depth::Arrows.place(position, 1.0).with_rotation(arrow_rotation(arrow));
        commands.entity(entity).insert((pictures.sprite(picture), place));
        if let Some((red, green, blue)) = glow.filter(|_| !is_drawn) {
            let streak = Sprite { color: Color::srgb_u8(red, green, blue), ..pictures.sprite("props/glow") };
            commands.entity(entity).with_child((streak, Transform::from_xyz(-16.0, 0.0, -0.5)));
        }
    }
}
