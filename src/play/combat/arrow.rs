//! Arrows in flight. Each carries a number that is already rolled, and delivers it on arrival.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::mobs::Affliction;
use super::targets::{self, Cover, Target};
use super::{Breakable, CombatConfig, CombatEvent, Mob, MobHit};
use crate::mechanics::damage::{Attacker, Formula, Hit, Rolling, SentPacket, Shape, Skill};
use crate::mechanics::physics::Body;

/// Where Arrow Rain's arrows start, from the mob that they fall on.
const RAIN_OFFSET: DVec2 = DVec2::new(-50.0, -220.0);

/// An arrow, a star or a bolt, from the attack that rolled it until it arrives. It has no [`Body`], since it
/// flies straight to a mob that is already chosen.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct Arrow {
    pub(crate) serial: u64,
    from: DVec2,
    /// It follows its mob, since the hit is already decided.
    to: DVec2,
    kind: ArrowKind,
    /// An animation of `props/spells` to draw in place of its kind's usual look.
    pub(crate) look: String,
    /// The id of its skill.
    pub(crate) skill: u32,
    /// Ticks since the attack.
    age: u32,
    /// The age at which it leaves the bow.
    leaves: u32,
    /// The age at which it hits.
    arrives: u32,
    /// None for an arrow that found no mob.
    payload: Option<Payload>,
}

impl Arrow {
    /// What it looks like.
    pub fn kind(&self) -> ArrowKind {
        self.kind
    }

    /// Makes it leave this on its mob, if it hits.
    pub(super) fn afflict(&mut self, affliction: Affliction) {
        self.payload.iter_mut().for_each(|payload| payload.affliction = Some(affliction));
    }

    /// The unit vector that it flies along. y grows downward.
    pub fn direction(&self) -> DVec2 {
        (self.to - self.from).normalize_or(DVec2::X)
    }

    /// Where to draw it, `fraction` of the way through the wait for the next tick. None while there is
    /// nothing to see: before it leaves the bow, and always for a blow or the rest of a blast.
    pub fn interpolated(&self, fraction: f64) -> Option<DVec2> {
        let ticks_flown = f64::from(self.age) - 1.0 + fraction - f64::from(self.leaves);
        let share = ticks_flown / f64::from(self.arrives.saturating_sub(self.leaves)).max(1.0);
        let is_visible = matches!(self.kind, ArrowKind::Arrow { .. } | ArrowKind::Bolt);
        (is_visible && share >= 0.0).then(|| self.from.lerp(self.to, share.min(1.0)))
    }
}

#[derive(Reflect, Clone, Debug, PartialEq)]
struct Payload {
    mob: u32,
    /// None for a skill that only leaves a status.
    hit: Option<Hit>,
    /// Its place in the attack's stack of numbers.
    line: u32,
    /// Mortal Blow's instant kill.
    kills: bool,
    affliction: Option<Affliction>,
    impact: Impact,
}

/// What an [`Arrow`] looks like.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArrowKind {
    /// An arrow.
    Arrow {
        /// The colour of its skill's streak, as sRGB.
        glow: Option<(u8, u8, u8)>,
    },
    /// A magic bolt.
    Bolt,
    /// A blow with the weapon, which has no flight.
    Blow,
    /// The rest of a blast, which only needs to arrive.
    Unseen,
}

impl ArrowKind {
    pub(super) fn of(skill: &Skill) -> Self {
        match skill.formula {
            _ if skill.is_blow() => Self::Blow,
            Some(Formula::Magic | Formula::Heal) => Self::Bolt,
            _ => Self::Arrow { glow: skill.glow },
        }
    }
}

#[derive(Reflect, Clone, Debug, PartialEq)]
pub(crate) enum Impact {
    None,
    Spark,
    Explosion,
    /// An animation of `props/spells`.
    Named(String),
}

/// How one packet's arrows leave the hero.
pub(super) struct Volley<'a> {
    pub body: &'a Body,
    pub config: &'a CombatConfig,
    pub attacker: Attacker<'a>,
    pub targets: &'a [Target],
    pub cover: Cover<'a>,
    pub delay_ms: f64,
    pub first_line: u32,
    pub kills: bool,
}

impl Volley<'_> {
    /// For a skill that deals no damage: a blow on each mob.
    pub fn touches(&self) -> Vec<Arrow> {
        let touch = |mob: &Target| {
            let payload =
                Payload { mob: mob.id, hit: None, line: 0, kills: false, affliction: None, impact: Impact::None };
            let (at, lands) = (mob.hitbox.centre(), self.config.movement.ticks(self.delay_ms));
            let (kind, look) = (ArrowKind::Blow, String::new());
            Arrow {
                serial: 0,
                from: at,
                to: at,
                kind,
                look,
                skill: 0,
                age: 0,
                leaves: lands,
                arrives: lands,
                payload: Some(payload),
            }
        };
        self.targets.iter().map(touch).collect()
    }

    pub fn arrows(&self, sent: &SentPacket) -> Vec<Arrow> {
        let combat = &self.config.rules.combat;
        let skill = sent.skill;
        let facing = self.body.facing();
        let bow = targets::bow(self.body, combat);
        let bonked = sent.outcome.mobs.first().is_some_and(|rolls| rolls.calculation.formula == Formula::Bonk);
        let (attacker, level, art) = (self.attacker, self.attacker.level(skill), self.attacker.art(skill));
        let is_instant = skill.shape == Shape::Strike
            || (matches!(skill.shape, Shape::Around { .. }) && attacker.class.rules == Rolling::Cursor);
        let kind = match ArrowKind::of(skill) {
            _ if bonked => ArrowKind::Blow,
            _ if is_instant => ArrowKind::Unseen,
            usual => usual,
        };
        let throwing = attacker.weapon().and_then(|it| it.throws).filter(|_| matches!(kind, ArrowKind::Arrow { .. }));
        let gap_ms = throwing.map_or(combat.arrow_gap_ms, |it| it.gap_ms);
        let sky = |over: DVec2| over + RAIN_OFFSET * DVec2::new(facing, 1.0);
        let flight_ms = |from: DVec2, to: DVec2| {
            if kind == ArrowKind::Blow || is_instant { 0.0 } else { from.distance(to) * combat.arrow_ms_per_px }
        };
        let arrow = |from: DVec2, to: DVec2, wait_ms: f64| {
            let leaves_ms = self.delay_ms + wait_ms;
            let movement = &self.config.movement;
            let leaves = movement.ticks(leaves_ms);
            let arrives = movement.ticks(leaves_ms + flight_ms(from, to));
            Arrow {
                serial: 0,
                from,
                to,
                kind,
                look: art.missile.clone(),
                skill: 0,
                age: 0,
                leaves,
                arrives,
                payload: None,
            }
        };
        let mut arrows = Vec::new();
        for line in 0..skill.hits_at_level(level) {
            let gap = f64::from(line) * gap_ms;
            let (mut from, mut wait) = (bow, gap);
            for (index, (mob, rolls)) in self.targets.iter().zip(&sent.outcome.mobs).enumerate() {
                let to = mob.hitbox.centre();
                let (mut next, impact) = match skill.shape {
                    Shape::Around { .. } => (arrow(sky(to), to, gap), Impact::Spark),
                    Shape::Blast { .. } if index > 0 => {
                        (Arrow { kind: ArrowKind::Unseen, ..arrow(to, to, wait) }, Impact::Spark)
                    }
                    Shape::Blast { .. } => (arrow(from, to, wait), Impact::Explosion),
                    Shape::Pierce { .. } => (arrow(from, to, wait), Impact::Spark),
                    Shape::Missile | Shape::Strike | Shape::Melee | Shape::Caster => {
                        (arrow(bow, to, gap), Impact::Spark)
                    }
                };
                // A piercing arrow flies on from each mob, and a blast waits for its arrow.
                from = to;
                wait += flight_ms(next.from, to);
                let hit = rolls.hits[line as usize];
                next.payload = Some(Payload {
                    mob: mob.id,
                    hit: Some(hit),
                    line: self.first_line + line,
                    kills: self.kills,
                    affliction: None,
                    impact: if art.impact.is_empty() { impact } else { Impact::Named(art.impact.clone()) },
                });
                arrows.push(next);
            }
            if is_instant {
                continue;
            } else if let Shape::Around { x, .. } = &skill.shape {
                let x = x.at(level);
                // The rain also falls where there is no mob, at these shares of its reach.
                let spots = [-0.9, 0.5, -0.2, 0.9, -0.55, 0.2].map(|share| self.body.position() + DVec2::X * x * share);
                arrows.extend(
                    (0..).zip(spots).map(|(order, spot)| arrow(sky(spot), spot, gap + f64::from(order) * 30.0)),
                );
            } else if self.targets.is_empty() {
                let end = self.cover.end_of_flight(bow, bow + DVec2::X * facing * targets::range(skill, attacker));
                arrows.push(arrow(bow, end, gap));
            }
        }
        arrows
    }
}

pub(super) fn fly(
    mut commands: Commands,
    mut arrows: Query<(Entity, &mut Arrow)>,
    (mut mobs, mut breakables): (Query<(&mut Mob, &mut Body)>, Query<&mut Breakable>),
    config: Res<CombatConfig>,
    (mut hits, mut events): (MessageWriter<MobHit>, MessageWriter<CombatEvent>),
) {
    let mut flying: Vec<_> = arrows.iter_mut().collect();
    flying.sort_by_key(|(_, arrow)| arrow.serial);
    for (entity, mut arrow) in flying {
        if arrow.age == arrow.leaves {
            events.write(CombatEvent::Loosed(arrow.kind, arrow.look.clone()));
        }
        let arrived = arrow.age >= arrow.arrives;
        arrow.age += 1;
        if arrived {
            commands.entity(entity).despawn();
        }
        let Some(id) = arrow.payload.as_ref().map(|payload| payload.mob) else { continue };
        let mut mob = mobs.iter_mut().find(|(mob, _)| mob.id() == id);
        let breakable = breakables.iter_mut().find(|it| it.id() == id);
        let hitbox = mob.as_ref().map(|(mob, body)| mob.hitbox(body, &config.rules));
        let Some(hitbox) = hitbox.or(breakable.as_ref().map(|it| it.hitbox)) else { continue };
        arrow.to = hitbox.centre();
        let Some(Payload { hit, line, kills, affliction, impact, .. }) = arrow.payload.take_if(|_| arrived) else {
            continue;
        };
        if let Some((mob, body)) = &mut mob {
            hit.into_iter().for_each(|hit| mob.take_hit(hit.damage, kills, body, &config));
            let affliction = affliction.filter(|_| hit.is_none_or(|hit| hit.damage > 0));
            affliction.into_iter().for_each(|affliction| mob.afflict(affliction, body, &config));
        } else if let Some((mut it, hit)) = breakable.zip(hit) {
            it.damage_taken = it.damage_taken.saturating_add(if it.counts_blows { 1 } else { hit.damage });
        }
        let (position, Some(hit)) = (DVec2::new(arrow.to.x, hitbox.min.y), hit) else { continue };
        let (skill, facing) = (arrow.skill, arrow.direction().x.signum());
        hits.write(MobHit { mob: id, damage: hit.damage, critical: hit.crit, position, line, impact, skill, facing });
        if kills && hit.damage > 0 {
            events.write(CombatEvent::Announce { at: position, text: "Instant kill!".to_owned() });
        }
    }
}
