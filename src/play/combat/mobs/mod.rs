//! Mobs: bodies that press their own keys, and that get hurt, die and come back.

mod ailments;
mod attacks;
mod flight;
mod phases;
mod shots;
mod steering;

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use ailments::Ailments;
pub(super) use ailments::{Affliction, suffer};
use attacks::Attacks;
pub(super) use attacks::attack;
use flight::MobFlight;
pub(super) use flight::fly;
pub(crate) use phases::Summoned;
pub(super) use phases::begin_phases;
use steering::Wander;
pub(super) use steering::{slide, steer};

use super::{CombatConfig, CombatRng, Loot};
use crate::data::catalog::{Gait, MobKind};
use crate::data::game_files::GameMob;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{CRand32, Hitbox};
use crate::mechanics::physics::{Body, BodyEvent, Movement, SpatialIndex};

/// A mob that has just appeared is harmless for this long, while it fades in.
pub(crate) const APPEAR_MS: f64 = 600.0;
/// A mob that is thrown back slides for this long, and then lies stunned for as long again.
const THROWN_MS: f64 = 400.0;

/// A mob and its spawn point. It respawns there after it dies.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(Body = Body::new(DVec2::ZERO))]
pub struct Mob {
    id: u32,
    kind: String,
    /// What the game's own data says of that kind.
    #[reflect(ignore, clone)]
    pub(crate) in_game: Option<Arc<GameMob>>,
    /// How many of its kind's phases have begun, and what they have made of that kind.
    #[reflect(ignore, clone)]
    phase: Option<(usize, Arc<MobKind>)>,
    /// The group of the map's flagged mobs that it is in.
    pub(crate) group: Option<usize>,
    is_summoned: bool,
    /// Its time dead, where the game's own data gives its spawn one.
    pub(crate) respawn_ms: Option<f64>,
    home: DVec2,
    patrol: (f64, f64),
    /// Its kind's, as of the last tick.
    max_hp: u32,
    /// Kept instead of HP left, so that retuning its kind's HP takes effect at once.
    pub(crate) damage_taken: u64,
    life: Life,
    pub(crate) flinch_ticks: u32,
    chase_ticks: u32,
    /// Which way it is being thrown back, and for how many more ticks.
    thrown: (f64, u32),
    attacks: Attacks,
    pub(crate) ailments: Ailments,
    wander: Wander,
    flight: MobFlight,
    /// Its own stream, so that no mob's choices depend on another's.
    rng: Option<CRand32>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Life {
    Unspawned,
    Appearing { ticks_left: u32 },
    Alive,
    Dead { ticks: u32 },
}

impl Mob {
    /// A mob of the named kind that patrols from `patrol.0` to `patrol.1` in x. Each needs its own `id`.
    pub fn new(id: u32, kind: &str, home: DVec2, patrol: (f64, f64)) -> Self {
        let patrol = (patrol.0.min(patrol.1), patrol.0.max(patrol.1));
        Self {
            id,
            kind: kind.to_owned(),
            in_game: None,
            phase: None,
            group: None,
            is_summoned: false,
            respawn_ms: None,
            home,
            patrol,
            max_hp: 0,
            damage_taken: 0,
            life: Life::Unspawned,
            flinch_ticks: 0,
            chase_ticks: 0,
            thrown: (0.0, 0),
            attacks: Attacks::default(),
            ailments: Ailments::default(),
            wander: Wander::default(),
            flight: MobFlight::default(),
            rng: None,
        }
    }

    /// The id that hits name it by.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The name of its kind, as it was spawned.
    pub fn kind_name(&self) -> &str {
        &self.kind
    }

    /// Hit points left, which is 0 unless it is alive.
    pub fn hp(&self) -> u32 {
        if self.is_alive() { u64::from(self.max_hp).saturating_sub(self.damage_taken) as u32 } else { 0 }
    }

    /// Its hit points when unhurt. This is 0 until its first tick.
    pub fn max_hp(&self) -> u32 {
        self.max_hp
    }

    /// The width and height of the box that arrows hit, which stands on its body.
    pub fn size(&self, config: &CombatConfig) -> DVec2 {
        self.kind(&config.rules).size.into()
    }

    /// Equal for mobs that were spawned alike, whatever their ids and whatever has happened to them.
    pub(crate) fn spawn_key(&self) -> (String, [u64; 4]) {
        (self.kind.clone(), [self.home.x, self.home.y, self.patrol.0, self.patrol.1].map(f64::to_bits))
    }

    /// Whether it can be hit.
    pub fn is_alive(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Appearing { .. })
    }

    /// Whether it is after a hero.
    pub(crate) fn is_roused(&self) -> bool {
        self.chase_ticks > 0
    }

    pub(crate) fn ticks_dead(&self) -> Option<u32> {
        if let Life::Dead { ticks } = self.life { Some(ticks) } else { None }
    }

    pub(crate) fn ticks_to_appear(&self) -> u32 {
        if let Life::Appearing { ticks_left } = self.life { ticks_left } else { 0 }
    }

    pub(crate) fn is_dangerous(&self, rules: &Rules) -> bool {
        self.life == Life::Alive && self.kind(rules).attack > 0
    }

    /// A designer's kind of the same name comes before the game's.
    pub(crate) fn of_game(&self, rules: &Rules) -> Option<&GameMob> {
        self.in_game.as_deref().filter(|_| rules.catalog.listed_kind(&self.kind).is_none())
    }

    pub(crate) fn kind<'a>(&'a self, rules: &'a Rules) -> &'a MobKind {
        self.phase.as_ref().map_or_else(|| self.first_kind(rules), |(_, kind)| kind)
    }

    fn first_kind<'a>(&'a self, rules: &'a Rules) -> &'a MobKind {
        self.of_game(rules).map_or_else(|| rules.catalog.mob_kind(&self.kind), |mob| &mob.kind)
    }

    /// Whether it comes back, after this many ticks dead.
    fn is_due(&self, ticks: u32, CombatConfig { rules, movement, .. }: &CombatConfig) -> bool {
        let own = self.respawn_ms.filter(|_| rules.combat.follow_game_data && self.of_game(rules).is_some());
        ticks >= movement.ticks(self.kind(rules).respawn_ms)
            && own.is_none_or(|ms| f64::from(ticks) * movement.tick_ms >= ms)
    }

    fn gait(&self, rules: &Rules) -> Gait {
        self.kind(rules).gait
    }

    fn own_rng(&mut self, rng: &CombatRng) -> &mut CRand32 {
        // Side streams 0 and 1 belong to the drops and the verifier.
        let purpose = self.id.wrapping_add(2);
        self.rng.get_or_insert_with(|| CRand32::side_stream(rng.seed, purpose))
    }

    pub(crate) fn hitbox(&self, body: &Body, rules: &Rules) -> Hitbox {
        match self.of_game(rules) {
            Some(mob) => mob.hitbox.placed(body.position(), !body.facing_left && !mob.never_flips),
            None => Hitbox::standing(body.position(), self.kind(rules).size),
        }
    }

    pub(crate) fn hp_share(&self, rules: &Rules) -> f64 {
        (1.0 - self.damage_taken as f64 / f64::from(rules.full_hp(self.kind(rules)))).max(0.0)
    }

    /// Arrows that arrive after the killing one still count, as their numbers still show.
    pub(crate) fn take_hit(&mut self, damage: u32, kills: bool, body: &mut Body, config: &CombatConfig) {
        let (rules, movement) = (&config.rules, &config.movement);
        self.damage_taken += u64::from(damage);
        if !self.is_alive() {
            return;
        }
        self.chase_ticks = movement.ticks(rules.combat.chase_ms);
        if damage > 0 && damage >= self.kind(rules).pushed {
            self.flinch_ticks = movement.ticks(rules.combat.flinch_ms);
            body.lock_keys(self.flinch_ticks);
        }
        if self.hp_share(rules) == 0.0 || (kills && damage > 0) {
            self.life = Life::Dead { ticks: 0 };
        }
    }

    /// It also breaks off its attack.
    fn throw_back(&mut self, direction: f64, body: &mut Body, config: &CombatConfig) {
        if !self.kind(&config.rules).boss {
            self.thrown = (direction, config.movement.ticks(THROWN_MS));
            self.flinch_ticks = 2 * self.thrown.1;
            self.attacks = Attacks::default();
            body.lock_keys(self.flinch_ticks);
        }
    }

    /// There is no archer left standing.
    fn calm_down(&mut self, body: &mut Body, config: &CombatConfig, index: &SpatialIndex) {
        self.chase_ticks = 0;
        self.attacks = Attacks::default();
        if self.kind(&config.rules).boss && self.damage_taken > 0 {
            self.spawn(body, Life::Appearing { ticks_left: config.movement.ticks(APPEAR_MS) }, index, &config.movement);
        }
    }

    fn spawn(&mut self, body: &mut Body, life: Life, index: &SpatialIndex, movement: &Movement) {
        // `@hp` may wound it before it first appears.
        if std::mem::replace(&mut self.life, life) != Life::Unspawned {
            self.damage_taken = 0;
        }
        self.phase = None;
        self.flinch_ticks = 0;
        self.chase_ticks = 0;
        self.thrown = (0.0, 0);
        self.attacks = Attacks::default();
        self.ailments = Ailments::default();
        self.wander = Wander::default();
        self.flight = MobFlight::default();
        *body = Body::new(self.home);
        body.facing_left = true;
        body.place(self.home, movement.spawn_snap, f64::INFINITY, index);
    }
}

/// Gives each mob its kind's HP and the world's movement constants at its own speed, and gives loot the world's.
pub(super) fn retune(
    mut mobs: Query<(&mut Mob, &mut Movement)>,
    mut loot: Query<&mut Movement, (With<Loot>, Without<Mob>)>,
    config: Res<CombatConfig>,
) {
    for (mut mob, mut movement) in &mut mobs {
        mob.max_hp = config.rules.full_hp(mob.kind(&config.rules));
        let haste = if mob.chase_ticks > 0 { config.rules.combat.chase_factor } else { 1.0 };
        let haste = haste * (1.0 - mob.ailments.lowered.speed / 100.0);
        let speed = mob.charging(&config.rules).map_or(mob.kind(&config.rules).speed * haste, |charge| charge.speed);
        if config.is_changed() || mob.life == Life::Unspawned || movement.walk_speed != speed {
            let mut own = (*config.movement).clone();
            own.walk_speed = speed;
            *movement = own.into();
        }
    }
    if config.is_changed() {
        loot.iter_mut().for_each(|mut movement| *movement = config.movement.clone());
    }
}

/// Spawns mobs, counts their timers down, and brings dead ones back.
pub(super) fn advance_life(
    mut mobs: Query<(&mut Mob, &mut Body)>,
    config: Res<CombatConfig>,
    index: Res<SpatialIndex>,
) {
    let movement = &config.movement;
    let appearing = Life::Appearing { ticks_left: movement.ticks(APPEAR_MS) };
    for (mut mob, mut body) in &mut mobs {
        mob.flinch_ticks = mob.flinch_ticks.saturating_sub(1);
        mob.chase_ticks = mob.chase_ticks.saturating_sub(1);
        match mob.life {
            Life::Unspawned if mob.is_summoned => mob.spawn(&mut body, appearing, &index, movement),
            Life::Unspawned => mob.spawn(&mut body, Life::Alive, &index, movement),
            Life::Dead { ticks } if mob.group.is_some() || mob.is_summoned => {
                mob.life = Life::Dead { ticks: ticks.saturating_add(1) }
            }
            Life::Dead { ticks } if mob.is_due(ticks, &config) => mob.spawn(&mut body, appearing, &index, movement),
            Life::Dead { ticks } => mob.life = Life::Dead { ticks: ticks.saturating_add(1) },
            // The physics sends a fallen body to the players' spawn.
            _ if body.did(BodyEvent::Respawn) => mob.spawn(&mut body, appearing, &index, movement),
            Life::Appearing { ticks_left: 0 } | Life::Alive => mob.life = Life::Alive,
            Life::Appearing { ticks_left } => mob.life = Life::Appearing { ticks_left: ticks_left - 1 },
        }
    }
}
