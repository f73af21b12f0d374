//! The buffs that are on a character, and what they change.

use bevy::prelude::*;

use super::CombatConfig;
use crate::mechanics::damage::{Attacker, Boost, Boosts, Move, Skill, Skills, Stats};
use crate::mechanics::physics::{Movement, MovementTuning};

/// No buff takes the Speed and Jump stats past these.
const MAX_SPEED: f64 = 140.0;
const MAX_JUMP: f64 = 123.0;
/// How far above or below its aim a skill's teleport finds a floor.
const TELEPORT_SNAP: f64 = 75.0;

#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Default)]
pub(crate) struct Buffs {
    /// Oldest first.
    timed: Vec<TimedBuff>,
    /// All that is in force, as of the start of this tick.
    #[reflect(ignore, clone)]
    pub boosts: Boosts,
    /// What its equipment adds to those.
    #[reflect(ignore, clone)]
    pub worn: Boosts,
    pub(super) has_just_changed: bool,
    /// The character's own movement, while skills change it.
    unaided: Option<Movement>,
}

/// It has its caster's level, since that may be a friend of another class.
#[derive(Reflect, Clone, Debug, PartialEq)]
struct TimedBuff {
    skill: String,
    level: u32,
    ticks_left: u32,
}

impl Buffs {
    pub fn ticks_left(&self, skill: &Skill) -> u32 {
        self.timed.iter().find(|it| it.skill == skill.name).map_or(0, |it| it.ticks_left)
    }

    /// The skills whose buffs are on, each at its level.
    pub fn on<'a>(&self, skills: &'a [Skill]) -> impl Iterator<Item = (&'a Skill, u32)> {
        self.timed.iter().filter_map(|it| Some((skills.iter().find(|skill| skill.name == it.skill)?, it.level)))
    }

    /// Whether the buff of `skill` is on, or another that changes the same things.
    pub fn has_the_like(&self, skill: &Skill, attacker: Attacker) -> bool {
        let mut on = self.on(attacker.skills).filter_map(|(skill, _)| skill.buff.as_ref());
        on.any(|buff| skill.buff.as_ref().is_some_and(|wanted| buff.covers(wanted)))
    }

    pub(super) fn begin(&mut self, skill: &Skill, level: u32, ticks: u32) {
        self.timed.retain(|it| it.skill != skill.name);
        self.timed.extend((ticks > 0).then(|| TimedBuff { skill: skill.name.clone(), level, ticks_left: ticks }));
    }

    pub(super) fn stop_hiding(&mut self, skills: &[Skill]) {
        let hides = |skill: &Skill| skill.buff.as_ref().is_some_and(|buff| buff.hidden);
        self.timed.retain(|it| !skills.iter().any(|skill| skill.name == it.skill && hides(skill)));
    }

    /// `stats`, with what its buffs add.
    pub fn raise(&self, stats: &Stats) -> Stats {
        self.boosts.raise(stats)
    }

    /// Whether it owes its teleport to a skill, which must be paid for.
    pub fn has_paid_teleport(&self, movement: &MovementTuning) -> bool {
        self.unaided.as_ref().is_some_and(|own| own.teleport_range < movement.teleport_range)
    }

    /// Call when the character's movement has been replaced.
    pub fn forget_movement(&mut self) {
        self.unaided = None;
    }
}

/// The teleport that `attacker` has learned, and how far it goes.
pub(crate) fn teleport_of<'a>(attacker: Attacker<'a>) -> Option<(&'a Skill, f64)> {
    let (Move::Teleport(distance), skill, level) = attacker.learned(|skill| skill.movement.as_ref())?;
    Some((skill, distance.at(level)))
}

/// `own`, with these boosts and a teleport of this length.
pub(crate) fn aided(own: &MovementTuning, boosts: &Boosts, teleport: f64) -> MovementTuning {
    let raised = |stat: f64, boost: Boost, most: f64| (stat + boosts.of(boost)).clamp(0.0, most.max(stat));
    let mut aided = own.clone();
    aided.speed_stat = raised(own.speed_stat, Boost::Speed, MAX_SPEED);
    aided.jump_stat = raised(own.jump_stat, Boost::Jump, MAX_JUMP);
    // A tuning's own teleport is free, and so better.
    if own.teleport_range == 0.0 && teleport > 0.0 {
        (aided.teleport_range, aided.teleport_snap) = (teleport.min(2000.0), TELEPORT_SNAP);
    }
    aided
}

/// Counts buffs down, sums those that are left, and gives each character the movement that they make.
pub(super) fn update(mut characters: Query<(&mut Buffs, &mut Movement, &Stats, &Skills)>, config: Res<CombatConfig>) {
    for (mut buffs, mut movement, stats, skills) in &mut characters {
        buffs.timed.retain_mut(|it| {
            it.ticks_left = it.ticks_left.saturating_sub(1);
            it.ticks_left > 0
        });
        let attacker = config.rules.attacker_with(stats, skills);
        let mut timed =
            Boosts::timed(buffs.on(attacker.skills).filter_map(|(it, level)| Some((it.buff.as_ref()?, level))));
        timed.add(&buffs.worn);
        let before = std::mem::replace(&mut buffs.boosts, Boosts::in_play(attacker, &timed));
        buffs.has_just_changed = before != buffs.boosts;

        let teleport = teleport_of(attacker).map_or(0.0, |(_, distance)| distance);
        if [teleport, buffs.boosts.of(Boost::Speed), buffs.boosts.of(Boost::Jump)] == [0.0; 3] {
            buffs.unaided.take().into_iter().for_each(|own| *movement = own);
            continue;
        }
        let boosts = buffs.boosts;
        let aided = aided(buffs.unaided.get_or_insert_with(|| movement.clone()), &boosts, teleport);
        if **movement != aided {
            *movement = aided.into();
        }
    }
}
