//! Mobs' attacks. A mob stands still to wind one up, facing the way that it will go, and then makes it.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::Mob;
use super::shots::Onslaught;
use crate::data::catalog::{AttackKind, MobAttack, SAME_HEIGHT};
use crate::data::game_files::GameAttack;
use crate::data::tuning::Rules;
use crate::mechanics::physics::{Body, MovementTuning, SpatialIndex};
use crate::play::combat::{CombatConfig, CombatEvent, CombatRng, Health, PlayerId, by_id};

/// How long a mob stays still after the blow.
const RECOVERY_MS: f64 = 450.0;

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

    /// Each of its attacks, if it is one of the game's own mobs.
    pub(crate) fn game_attacks(&self, rules: &Rules) -> impl Iterator<Item = GameAttack> {
        self.of_game(rules).into_iter().flat_map(|own| &own.attacks).map(|(attack, _)| *attack)
    }

    /// The one of those that is under way.
    pub(crate) fn game_attack(&self, rules: &Rules) -> Option<GameAttack> {
        self.attack(rules).and(self.game_attacks(rules).nth(self.attacks.place))
    }

    /// Since its wind-up began.
    pub(crate) fn attack_seconds(&self, tick_seconds: f64) -> f64 {
        f64::from(self.attacks.elapsed.unwrap_or(0)) * tick_seconds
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
        let (place, attack) =
            in_turn.find(|(_, attack)| attack.can_reach(offset) && 100.0 * self.hp_share(rules) <= attack.below)?;
        let blow_ms = match attack.kind {
            AttackKind::Charge => 1000.0 * attack.range / attack.speed,
            _ => attack.recovery_ms.unwrap_or(RECOVERY_MS),
        };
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
    let is_armed = |mob: &Mob| {
        let (kind, is_spared) = (mob.kind(rules), !rules.combat.follow_game_data && mob.of_game(rules).is_some());
        (kind.sight > 0.0 || kind.boss || !kind.attacks.is_empty()) && !is_spared
    };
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
            Some(elapsed) => mob.attacks.elapsed = Some(elapsed),
            None if rest_ticks > 0 => mob.attacks.rest_ticks -= 1,
            None if mob.chase_ticks > 0 && mob.flinch_ticks == 0 && mob.wind_up(offset, rules, movement).is_some() => {
                body.facing_left = offset.x < 0.0;
                events.write(CombatEvent::Warned { is_boss, of_game: mob.game_attack(rules) });
            }
            None => {}
        }
        let Some((attack, _)) = mob.attack(rules) else { continue };
        let Attacks { elapsed, lengths: [windup, _], .. } = mob.attacks;
        events.write_batch((elapsed == Some(windup)).then_some(CombatEvent::Struck(attack.kind)));
        // A row is marked for all of the wind-up.
        if elapsed == Some(if matches!(attack.kind, AttackKind::Row { .. }) { 0 } else { windup }) {
            let onslaught = Onslaught { attack, mob: &mob, body: &body, prey, geometry: &index, config: &config };
            onslaught.shots(&mut rng).into_iter().for_each(|shot| _ = commands.spawn(shot));
        }
    }
}
