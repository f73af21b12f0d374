//! Turns a hero's keys into the use of a skill: what it costs, how long it takes, and what it gives.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::archer::{AttackInProgress, Pose};
use super::buffs::teleport_of;
use super::strike::{AttackOutput, Strike};
use super::targets::{self, Cover, Target};
use super::{Archer, Breakable, Buffs, CombatConfig, CombatEvent, Health, Inventory, Mana, Mob, PlayerId, by_id};
use crate::mechanics::damage::{Attacker, Formula, Heal, Luck, Skill, Skills, Stats};
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, BodyEvent, Keys, Movement, SpatialIndex, Stance};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Fighter {
    archer: &'static mut Archer,
    stats: &'static Stats,
    skills: &'static Skills,
    health: &'static mut Health,
    mana: &'static mut Mana,
    inventory: &'static mut Inventory,
    buffs: &'static mut Buffs,
    body: &'static mut Body,
    keys: &'static mut Keys,
    movement: &'static Movement,
}

/// What one hero's skill gives the whole party.
enum Gift<'a> {
    Buff { skill: &'a Skill, level: u32, ticks: u32 },
    Hp(f64),
}

pub(super) fn attack(
    mut fighters: Query<(&PlayerId, Fighter), Without<Mob>>,
    (mobs, breakables): (Query<(&Mob, &Body)>, Query<&Breakable>),
    (config, index): (Res<CombatConfig>, Res<SpatialIndex>),
    mut output: AttackOutput,
) {
    let (rules, mut gifts) = (&config.rules, Vec::new());
    for (_, mut fighter) in by_id(&mut fighters) {
        let (stats, boosts, keys) = (fighter.buffs.raise(fighter.stats), fighter.buffs.boosts, *fighter.keys);
        let attacker = Attacker { boosts: &boosts, ..rules.attacker_with(&stats, fighter.skills) };
        let pressed = keys.without(std::mem::replace(&mut fighter.archer.held, keys));
        if keys.without(Keys::ARROWS | Keys::JUMP) == Keys::NONE {
            continue;
        }
        let on_keys = Vec::from_iter(rules.on_keys(rules.catalog.class(fighter.skills.class())));
        let bound = |keys: Keys| on_keys.iter().copied().filter(move |(key, _)| keys.has(Keys::skill(*key)));
        if let Some((_, skill)) = bound(pressed).find(|(_, skill)| skill.is_point_blank()) {
            fighter.archer.uses_point_blank ^= true;
            let text = format!("{} {}", skill.title(), if fighter.archer.uses_point_blank { "on" } else { "off" });
            output.events.write(CombatEvent::Announce { at: fighter.body.position(), text });
        }
        let moves = |keys: Keys| keys.has(Keys::TELEPORT) || bound(keys).any(|(_, skill)| skill.movement.is_some());
        if let Some(lack) = fighter.ask_for_teleport(moves(keys), attacker).filter(|_| moves(pressed)) {
            output.events.write(lack);
        }
        let chosen =
            bound(keys).filter(|(_, it)| !it.is_point_blank() && it.movement.is_none()).min_by_key(|(key, _)| *key);
        let key = chosen.map_or(Keys::ATTACK, |(key, _)| Keys::skill(key));
        let chosen = chosen.map(|(_, skill)| skill);
        if !keys.has(key) {
            continue;
        } else if let Some(reason) = fighter.refusal(chosen, attacker) {
            output.events.write_batch(pressed.has(key).then_some(reason));
            continue;
        } else if boosts.hidden {
            if pressed.has(key) {
                fighter.buffs.stop_hiding(&rules.catalog.skills);
                // Without a pause, a tap of the key that hides would hide the hero again.
                let pause = fighter.movement.ticks(UNHIDING_MS);
                fighter.archer.attack = Some(AttackInProgress {
                    pose: Pose::Cast,
                    skill: 0,
                    elapsed: 0,
                    length: pause,
                    hit_ms: 0.0,
                    follow_up: None,
                });
            }
            continue;
        }
        // The keys are locked from one attack to the next, so this is the only chance to turn.
        if keys.horizontal() != 0.0 {
            fighter.body.facing_left = keys.horizontal() < 0.0;
        }
        let mut living: Vec<Target> =
            mobs.iter().filter(|(mob, _)| mob.is_alive()).map(|(mob, body)| Target::of(mob, body, rules)).collect();
        living.extend(breakables.iter().map(Breakable::target));
        living.sort_by_key(|mob| mob.id);
        let (body, movement) = (*fighter.body, fighter.movement);
        let cover = Cover::new(Sweep::new(&body, &index, movement), &rules.combat);
        let skill = chosen.unwrap_or_else(|| fighter.plain_attack(&living, cover, attacker));
        let (level, at) = (attacker.level(skill), body.position());
        let luck = if skill.is_attack() { Luck::roll(skill, attacker, &mut output.rng.other) } else { Luck::default() };
        let mut action = fighter.begin(skill, luck.is_stab, attacker);
        if let Some(buff) = &skill.buff {
            let ticks = movement.ticks(1000.0 * buff.seconds.at(level));
            fighter.buffs.begin(skill, level, ticks);
            let shared = rules.catalog.skill(&skill.name).filter(|_| buff.party);
            gifts.extend(shared.map(|skill| Gift::Buff { skill, level, ticks }));
            output.events.write(CombatEvent::Buffed { at, facing: body.facing(), skill: skill.id(), glow: skill.glow });
            output.events.write(CombatEvent::Announce { at, text: format!("{}!", skill.title()) });
        } else {
            let strike = Strike { skill, attacker, luck, body: &body, mobs: &living, cover, config: &config };
            let dealt = output.strike(strike, &mut action);
            match &skill.heal {
                Some(Heal::Spell) => {
                    gifts.push(Gift::Hp(attacker.healing(skill.percent.at(level), output.rng.other.between(0.0, 1.0))));
                }
                Some(Heal::Drain(percent)) => {
                    let drained = (dealt * percent.at(level) / 100.0).min(f64::from(stats.hp) / 2.0).floor();
                    output.events.write_batch(fighter.heal(drained));
                }
                None => {}
            }
        }
        fighter.archer.attack = Some(action);
        // A jump that is pressed now, or held on the ground, still takes off. The lock then begins on the next tick.
        let can_jump_again = body.stance() == Stance::Grounded && !index.environment().no_jump;
        if !(if can_jump_again { keys } else { pressed }).has(Keys::JUMP) {
            fighter.body.lock_keys(action.length);
        }
    }
    for gift in gifts {
        for (_, mut fighter) in by_id(&mut fighters).into_iter().filter(|(_, it)| !it.health.is_knocked_out()) {
            match gift {
                Gift::Buff { skill, level, ticks } => fighter.buffs.begin(skill, level, ticks),
                Gift::Hp(amount) => _ = output.events.write_batch(fighter.heal(amount)),
            }
        }
    }
}

/// A teleport that finds no floor is free.
pub(super) fn pay_for_teleports(
    mut heroes: Query<(&Body, &Movement, &Buffs, (&Stats, &Skills), (&mut Health, &mut Mana))>,
    config: Res<CombatConfig>,
) {
    for (body, movement, buffs, (stats, skills), (mut health, mut mana)) in &mut heroes {
        if body.did(BodyEvent::Teleport) && buffs.has_paid_teleport(movement) {
            let attacker = config.rules.attacker_with(stats, skills);
            teleport_of(attacker).into_iter().for_each(|(skill, _)| pay(skill, attacker, &mut health, &mut mana));
        }
    }
}

fn pay(skill: &Skill, attacker: Attacker, health: &mut Health, mana: &mut Mana) {
    let level = attacker.level(skill);
    mana.left = (mana.left - skill.cost.mp.at(level)).max(0.0);
    health.left -= skill.cost.hp.at(level).min(health.left - 1.0).max(0.0);
}

/// How long coming out of hiding takes.
const UNHIDING_MS: f64 = 240.0;

impl FighterItem<'_, '_> {
    /// Turns a movement skill's key into the physics' own, if it can be paid for. Otherwise it gives what is lacking.
    fn ask_for_teleport(&mut self, is_wanted: bool, attacker: Attacker) -> Option<CombatEvent> {
        let (skill, _) = teleport_of(attacker).filter(|_| is_wanted)?;
        let lack = self.lack(skill, attacker).filter(|_| self.buffs.has_paid_teleport(self.movement));
        *self.keys = if lack.is_some() { self.keys.without(Keys::TELEPORT) } else { *self.keys | Keys::TELEPORT };
        lack
    }

    /// Why it cannot use `skill`, or the attack key, right now.
    fn refusal(&self, skill: Option<&Skill>, attacker: Attacker) -> Option<CombatEvent> {
        if self.health.is_knocked_out() {
            return Some(CombatEvent::Refused("knocked out".to_owned()));
        } else if self.body.stance() == Stance::Ladder {
            return Some(CombatEvent::Refused("no attacking from a ladder".to_owned()));
        } else if let Some(AttackInProgress { elapsed, length, .. }) = self.archer.attack {
            return Some(CombatEvent::Refused(format!("the last attack has {} ticks to go", length - elapsed)));
        }
        self.lack(skill.filter(|_| !attacker.boosts.hidden)?, attacker)
    }

    fn lack(&self, skill: &Skill, attacker: Attacker) -> Option<CombatEvent> {
        let (title, level) = (skill.title(), attacker.level(skill));
        Some(CombatEvent::Lacking(match (skill.cost.mp.at(level), skill.cost.hp.at(level)) {
            _ if level == 0 => format!("{title} is not learned"),
            _ if !attacker.can_use(skill) => format!("{title} needs a {}", skill.weapons[0].title()),
            (mp, _) if mp > self.mana.left => format!("{title} needs {mp} MP"),
            (_, hp) if hp >= self.health.left => format!("{title} needs more than {hp} HP"),
            _ if attacker.ammo_cost(skill) > self.inventory.arrows => {
                format!("Not enough {} for {title}", attacker.class.ammo_name())
            }
            _ => return None,
        }))
    }

    /// What the attack key does.
    fn plain_attack<'a>(&self, mobs: &[Target], cover: Cover, attacker: Attacker<'a>) -> &'a Skill {
        let (usual, bow) =
            (attacker.plain_attack(self.inventory.arrows > 0), targets::bow(&self.body, attacker.combat));
        let blow = attacker.basic(if usual.formula == Some(Formula::Weapon) { "punch" } else { "bonk" });
        // It only gives up the shot for a blow that would land, as a swing or as a stab.
        let reach = [false, true].map(|is_stab| targets::reach(blow, is_stab, &self.body, attacker));
        let is_close = |mob: &Target| reach.iter().all(|&it| mob.hitbox.touches(it)) && !cover.hides(mob, bow);
        if usual.is_blow() || !mobs.iter().any(is_close) {
            usual
        } else if usual.formula == Some(Formula::Weapon) {
            blow
        } else {
            let own = attacker.learned(|skill| skill.is_point_blank().then_some(()));
            own.filter(|_| self.archer.uses_point_blank).map_or(blow, |(_, skill, _)| skill)
        }
    }

    /// Pays for `skill`, and gives how it is acted out.
    fn begin(&mut self, skill: &Skill, is_stab: bool, attacker: Attacker) -> AttackInProgress {
        pay(skill, attacker, &mut self.health, &mut self.mana);
        self.inventory.arrows = self.inventory.arrows.saturating_sub(attacker.ammo_cost(skill));
        let pose = match skill.formula {
            None | Some(Formula::Heal) => Pose::Cast,
            _ if is_stab => Pose::Stab,
            _ if skill.is_blow() => Pose::Swing,
            _ => Pose::Shoot,
        };
        let (length_ms, hit_ms) = attacker.timing(skill, is_stab);
        let length = self.movement.ticks(length_ms);
        AttackInProgress { pose, skill: skill.id(), elapsed: 0, length, hit_ms, follow_up: None }
    }

    fn heal(&mut self, amount: f64) -> Option<CombatEvent> {
        let gain = amount.min(f64::from(self.buffs.raise(self.stats).hp) - self.health.left).max(0.0);
        self.health.left += gain;
        (amount > 0.0).then(|| CombatEvent::Healed { at: self.body.position(), amount: gain.round() as u32 })
    }
}
