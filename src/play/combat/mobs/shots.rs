//! What each kind of a mob's attack sends out.

use bevy::math::DVec2;

use super::Mob;
use crate::data::catalog::{AttackKind, MobAttack};
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, Geometry};
use crate::play::combat::{CombatConfig, CombatRng, Shot};

/// Over the head of an archer who lies flat, and under the feet of one who jumps.
const THROW_HEIGHT: f64 = 36.0;
const THROW_SIZE: DVec2 = DVec2::splat(14.0);
const WAVE_SIZE: DVec2 = DVec2::new(24.0, 24.0);
const ROCK_SIZE: DVec2 = DVec2::splat(36.0);
const ROCK_GAP: f64 = 130.0;
const ROCK_HEIGHT: f64 = 420.0;
/// A rock falls on a floor up to this far above the hero's feet.
const ROCK_FLOOR: f64 = 35.0;
/// How long a mark is there before its rock begins to fall.
const MARK_MS: f64 = 500.0;
/// How long a blow hurts for.
const BLOW_MS: f64 = 90.0;

/// One mob, as it makes an attack on a hero who is at `prey`.
pub(super) struct Onslaught<'a> {
    pub attack: &'a MobAttack,
    pub mob: &'a Mob,
    pub body: &'a Body,
    pub prey: DVec2,
    pub geometry: &'a Geometry,
    pub config: &'a CombatConfig,
}

impl Onslaught<'_> {
    pub fn shots(&self, rng: &mut CombatRng) -> Vec<Shot> {
        let Self { attack, body, prey, config, .. } = *self;
        let (feet, is_flipped, chest) = (body.position(), !body.facing_left, prey - DVec2::Y * THROW_HEIGHT);
        let mut shots = match attack.kind {
            AttackKind::Throw if let Some(from) = attack.from => {
                let from = Hitbox::around(from.into(), DVec2::ZERO).placed(feet, is_flipped).min;
                let is_ahead = (chest.x - from.x) * body.facing() > 0.0;
                let heading = if is_ahead { (chest - from).normalize() } else { DVec2::X * body.facing() };
                vec![self.missile(from, heading, THROW_SIZE)]
            }
            AttackKind::Throw => {
                vec![self.missile(feet - DVec2::Y * THROW_HEIGHT, DVec2::X * body.facing(), THROW_SIZE)]
            }
            AttackKind::Waves => [-DVec2::X, DVec2::X]
                .map(|way| self.missile(feet - DVec2::Y * WAVE_SIZE.y / 2.0, way, WAVE_SIZE))
                .into(),
            AttackKind::Rocks(count) => (0..count).filter_map(|number| self.rock(number)).collect(),
            AttackKind::Charge => Vec::new(),
            AttackKind::Blow => vec![self.blow(attack.area().placed(feet, is_flipped))],
            AttackKind::Smite => {
                let is_in_range = (prey.x - feet.x) * body.facing() >= 0.0 && attack.can_reach(prey - feet);
                Vec::from_iter(is_in_range.then(|| self.blow(Hitbox::around(chest.midpoint(prey), THROW_SIZE))))
            }
            AttackKind::Row { first, boxes, struck } => {
                let mut places = Vec::from_iter(0..boxes);
                let drawn = (0..struck.min(boxes)).map(|_| {
                    let place = rng.other.between(0.0, places.len() as f64) as usize;
                    places.remove(place.min(places.len() - 1))
                });
                let marked = |place: u8| {
                    let mark = feet + DVec2::X * body.facing() * attack.area().size().x * (first + f64::from(place));
                    let age = -(config.movement.ticks(attack.windup_ms) as i32);
                    Shot { mark: Some(mark), age, ..self.blow(attack.area().placed(mark, is_flipped)) }
                };
                drawn.map(marked).collect()
            }
        };
        for shot in &mut shots {
            let combat = &config.rules.combat;
            shot.damage = attack.attack.map_or(attack.damage, |it| combat.touch_damage(it, &mut rng.other) as u32);
            shot.serial = rng.next_serial();
        }
        shots
    }

    fn shot(&self, from: DVec2, to: DVec2, size: DVec2) -> Shot {
        let (attack, rules) = (self.attack, &self.config.rules);
        let (speed, by) = (attack.speed * self.config.movement.dt(), self.mob.kind(rules));
        Shot {
            serial: 0,
            look: attack.look().unwrap_or_default().to_owned(),
            of_game: self.mob.game_attack(rules),
            damage: 0,
            by: by.assailant(),
            magic_attack: attack.spell.then_some(by.magic_attack),
            is_deadly: attack.deadly,
            misses_in_air: attack.misses_in_air,
            size,
            from,
            step: (to - from).normalize_or_zero() * speed,
            mark: None,
            age: 0,
            ends: (from.distance(to) / speed).ceil() as i32,
        }
    }

    /// It goes as far as the attack's range, or a wall.
    fn missile(&self, from: DVec2, heading: DVec2, size: DVec2) -> Shot {
        let to = from + heading * self.attack.range;
        let wall = Sweep::new(self.body, self.geometry, &self.config.movement).first_wall(from, to);
        self.shot(from, from.lerp(to, wall.unwrap_or(1.0)), size)
    }

    fn blow(&self, area: Hitbox) -> Shot {
        let ends = self.config.movement.ticks(BLOW_MS).max(2) as i32;
        Shot { ends, ..self.shot(area.centre(), area.centre(), area.size()) }
    }

    fn rock(&self, number: u8) -> Option<Shot> {
        let x = self.prey.x + ROCK_GAP * f64::from(number.div_ceil(2)) * if number % 2 == 1 { 1.0 } else { -1.0 };
        let now = self.body.sees(self.geometry);
        let mark = now.foothold(now.floor_below(DVec2::new(x, self.prey.y - ROCK_FLOOR))?).point_at(x);
        let falling = self.shot(mark - DVec2::Y * ROCK_HEIGHT, mark - ROCK_SIZE.with_x(0.0) / 4.0, ROCK_SIZE);
        Some(Shot { mark: Some(mark), age: -(self.config.movement.ticks(MARK_MS) as i32), ..falling })
    }
}
