//! Mobs' attacks. A mob stands still to wind one up, facing the way that it will go, and then makes it.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::Mob;
use crate::data::catalog::{AttackKind, MobAttack, MobKind};
use crate::data::tuning::Rules;
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, Geometry, MovementTuning, SpatialIndex};
use crate::play::combat::{CombatConfig, CombatEvent, CombatRng, Health, PlayerId, Shot, by_id};

/// How long a mob stays still after the blow.
const RECOVERY_MS: f64 = 450.0;
/// A mob only sees, and only attacks along the ground, an archer this near its own height.
const SAME_HEIGHT: f64 = 70.0;
/// Over the head of an archer who lies flat, and under the feet of one who jumps.
const THROW_HEIGHT: f64 = 36.0;
const THROW_SIZE: DVec2 = DVec2::splat(14.0);
const WAVE_SIZE: DVec2 = DVec2::new(24.0, 24.0);
const ROCK_SIZE: DVec2 = DVec2::splat(36.0);
const ROCK_GAP: f64 = 130.0;
const ROCK_HEIGHT: f64 = 420.0;
/// How long a mark is there before its rock begins to fall.
const MARK_MS: f64 = 500.0;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Attacks {
    /// The place in its kind's list of the one under way, or else of the next to try.
    place: usize,
    /// Ticks since the wind-up began.
    elapsed: Option<u32>,
    /// The ticks that the wind-up and the blow take.
    lengths: [u32; 2],
    rest_ticks: u32,
}

impl Mob {
    /// The attack under way, and how far it has come: to a half in its wind-up, and on to 1 in its blow.
    pub(crate) fn attack<'a>(&'a self, rules: &'a Rules) -> Option<(&'a MobAttack, f64)> {
        let Attacks { place, elapsed, lengths: [windup, blow], .. } = self.attacks;
        let elapsed = elapsed.filter(|_| self.is_alive())?;
        let share = match elapsed.checked_sub(windup) {
            None => f64::from(elapsed) / f64::from(windup),
            Some(since) => 1.0 + f64::from(since) / f64::from(blow.max(1)),
        };
        Some((self.kind(rules).attacks.get(place)?, share / 2.0))
    }

    pub(crate) fn charging<'a>(&'a self, rules: &'a Rules) -> Option<&'a MobAttack> {
        let (attack, share) = self.attack(rules)?;
        (attack.kind == AttackKind::Charge && share >= 0.5).then_some(attack)
    }

    /// Ticks until the blow of the attack under way begins, and until it ends.
    pub(crate) fn blow_ticks(&self) -> (u32, u32) {
        let Attacks { elapsed, lengths: [windup, blow], .. } = self.attacks;
        (windup.saturating_sub(elapsed.unwrap_or(0)), (windup + blow).saturating_sub(elapsed.unwrap_or(0)))
    }

    /// Begins the next attack that can reach an archer who is `offset` away.
    fn wind_up(&mut self, offset: DVec2, rules: &Rules, movement: &MovementTuning) -> Option<()> {
        let attacks = &self.kind(rules).attacks;
        let mut in_turn = attacks.iter().enumerate().cycle().skip(self.attacks.place).take(attacks.len());
        let (place, attack) = in_turn.find(|(_, attack)| {
            let is_in_line = offset.y.abs() < SAME_HEIGHT || matches!(attack.kind, AttackKind::Rocks(_));
            is_in_line && offset.x.abs() <= attack.range && 100.0 * self.hp_share(rules) <= attack.below
        })?;
        let blow_ms =
            if attack.kind == AttackKind::Charge { 1000.0 * attack.range / attack.speed } else { RECOVERY_MS };
        let [windup, blow, rest_ticks] =
            [attack.windup_ms, blow_ms, attack.rest_ms].map(|ms| movement.ticks(ms).max(1));
        self.attacks = Attacks { place, elapsed: Some(0), lengths: [windup, blow], rest_ticks };
        Some(())
    }
}

pub(crate) fn attack(
    mut commands: Commands,
    mut mobs: Query<(&mut Mob, &mut Body)>,
    archers: Query<(&PlayerId, (&Health, &Body)), Without<Mob>>,
    (config, index, mut rng): (Res<CombatConfig>, Res<SpatialIndex>, ResMut<CombatRng>),
    mut events: MessageWriter<CombatEvent>,
) {
    let (rules, movement) = (&config.rules, &config.movement);
    let is_armed =
        |mob: &Mob| mob.kind(rules).sight > 0.0 || mob.kind(rules).boss || !mob.kind(rules).attacks.is_empty();
    let mut armed = Vec::from_iter(mobs.iter_mut().filter(|(mob, _)| mob.is_alive() && is_armed(mob)));
    armed.sort_by_key(|(mob, _)| mob.id());
    for (mut mob, mut body) in armed {
        let standing = by_id(archers).into_iter().filter(|(_, (health, _))| !health.is_knocked_out());
        let prey = standing.map(|(_, (_, body))| body.position());
        let Some(prey) = prey.min_by(|a, b| a.distance(body.position()).total_cmp(&b.distance(body.position()))) else {
            mob.calm_down(&mut body, &config, &index);
            continue;
        };
        let (offset, kind) = (prey - body.position(), mob.kind(rules));
        let is_boss = kind.boss;
        if offset.x.abs() < kind.sight && (offset.y.abs() < SAME_HEIGHT || is_boss) {
            mob.chase_ticks = movement.ticks(rules.combat.chase_ms);
        }
        let Attacks { place, elapsed, lengths: [windup, blow], rest_ticks } = mob.attacks;
        match elapsed.map(|elapsed| elapsed + 1) {
            Some(elapsed) if elapsed >= windup + blow => {
                mob.attacks = Attacks { place: place + 1, rest_ticks, ..default() };
            }
            Some(elapsed) => {
                mob.attacks.elapsed = Some(elapsed);
                if let Some((attack, _)) = mob.attack(rules).filter(|_| elapsed == windup) {
                    events.write(CombatEvent::Struck(attack.kind));
                    for shot in shots(attack, mob.kind(rules), &body, prey, &index, movement) {
                        commands.spawn(Shot { serial: rng.next_serial(), ..shot });
                    }
                }
            }
            None if rest_ticks > 0 => mob.attacks.rest_ticks -= 1,
            None if mob.chase_ticks > 0 && mob.flinch_ticks == 0 && mob.wind_up(offset, rules, movement).is_some() => {
                body.facing_left = offset.x < 0.0;
                events.write(CombatEvent::Warned { is_boss });
            }
            None => {}
        }
    }
}

fn shots(
    attack: &MobAttack,
    by: &MobKind,
    body: &Body,
    prey: DVec2,
    geometry: &Geometry,
    movement: &MovementTuning,
) -> Vec<Shot> {
    let speed = attack.speed * movement.dt();
    let shot = |from: DVec2, to: DVec2, size: DVec2| Shot {
        serial: 0,
        look: attack.look().unwrap_or_default().to_owned(),
        damage: attack.damage,
        by: by.assailant(),
        magic_attack: attack.spell.then_some(by.magic_attack),
        size,
        from,
        step: (to - from).normalize_or_zero() * speed,
        mark: None,
        age: 0,
        ends: (from.distance(to) / speed).ceil() as i32,
    };
    let level = |direction: f64, height: f64, size: DVec2| {
        let from = body.position() - DVec2::Y * height;
        let to = from + DVec2::X * direction * attack.range;
        shot(from, from.lerp(to, Sweep::new(body, geometry, movement).first_wall(from, to).unwrap_or(1.0)), size)
    };
    let rock = |number: u8| {
        let x = prey.x + ROCK_GAP * f64::from(number.div_ceil(2)) * if number % 2 == 1 { 1.0 } else { -1.0 };
        let now = body.sees(geometry);
        let mark = now.foothold(now.floor_below(DVec2::new(x, prey.y - SAME_HEIGHT / 2.0))?).point_at(x);
        let falling = shot(mark - DVec2::Y * ROCK_HEIGHT, mark - ROCK_SIZE.with_x(0.0) / 4.0, ROCK_SIZE);
        Some(Shot { mark: Some(mark), age: -(movement.ticks(MARK_MS) as i32), ..falling })
    };
    match attack.kind {
        AttackKind::Throw => vec![level(body.facing(), THROW_HEIGHT, THROW_SIZE)],
        AttackKind::Waves => [-1.0, 1.0].map(|direction| level(direction, WAVE_SIZE.y / 2.0, WAVE_SIZE)).into(),
        AttackKind::Rocks(count) => (0..count).filter_map(rock).collect(),
        AttackKind::Charge => Vec::new(),
    }
}
