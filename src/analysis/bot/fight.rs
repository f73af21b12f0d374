//! Whom to attack, with what, and when to step back first.

use super::{ASIDE_MS, Bot, Sight};
use crate::mechanics::damage::{Calculation, Delivery, Formula, Heal, Hitbox, Shape, Skill, Status};
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, Keys};
use crate::play::combat::Archer;
use crate::play::combat::targets::{self, Cover, Target};

/// It steps back from a mob that would come this near during an attack, until that would be the second.
const RANGE_KEPT: (f64, f64) = (20.0, 90.0);
/// When it is not hunting, it only attacks an unhurt mob that is this near.
const IN_THE_WAY: f64 = 150.0;
/// A skill that costs MP must do this much more than a plain attack.
const WORTH_MP: f64 = 1.15;
/// It pays no more than this share of its HP for a skill.
const SPARE_HP: f64 = 0.2;

fn gap(body: &Body, hitbox: Hitbox) -> f64 {
    (hitbox.min.x - body.position().x).max(body.position().x - hitbox.max.x)
}

impl Sight<'_, '_> {
    /// What the attack key does, at a distance.
    fn plain_attack(&self) -> &Skill {
        self.attacker().plain_attack(self.player.inventory.arrows > 0)
    }

    /// The skills that it could use now, each with its key.
    fn usable(&self) -> impl Iterator<Item = (Keys, &Skill)> {
        let (player, attacker) = (&self.player, self.attacker());
        let usable = self.rules().on_keys(attacker.class).filter(move |(_, skill)| {
            let level = attacker.level(skill);
            attacker.can_use(skill)
                && skill.cost.mp.at(level) <= player.mana.left
                && skill.cost.hp.at(level) < SPARE_HP * player.health.left
                && attacker.ammo_cost(skill) <= player.inventory.arrows
        });
        usable.map(|(key, skill)| (Keys::skill(key), skill))
    }

    /// The attack whose range it keeps: the plain one, unless it is a caster with a staff and MP for an aimed spell.
    pub(super) fn main_attack(&self) -> &Skill {
        let plain = self.plain_attack();
        let is_aimed = |skill: &&Skill| skill.deals_damage() && matches!(skill.shape, Shape::Missile | Shape::Strike);
        let spell = || self.usable().map(|(_, skill)| skill).find(is_aimed);
        (plain.is_blow() && self.attacker().weapon().is_some()).then(spell).flatten().unwrap_or(plain)
    }

    /// That of the attack key, and then its main one.
    pub(super) fn attack_keys(&self) -> impl Iterator<Item = (Keys, &Skill)> {
        let main = self.usable().filter(|(_, skill)| skill.name == self.main_attack().name);
        [(Keys::ATTACK, self.plain_attack())].into_iter().chain(main)
    }

    /// Whether it is never far from a mob that it is fighting.
    fn fights_close(&self) -> bool {
        self.attacker().weapon().is_some() && self.main_attack().is_blow()
    }

    /// The key of a healing spell.
    pub(super) fn heal(&self) -> Option<Keys> {
        self.usable().find(|(_, skill)| skill.heal == Some(Heal::Spell)).map(|(keys, _)| keys)
    }

    fn found_by(&self, skill: &Skill, body: &Body, mobs: &[Target]) -> Vec<Target> {
        let combat = &self.rules().combat;
        let cover = Cover::new(Sweep::new(body, &self.index, self.movement()), combat);
        let (attacker, ahead) = (self.attacker(), |is_stab| targets::reach(skill, is_stab, body, self.attacker()));
        let mut found = targets::find(skill, false, body, mobs, cover, attacker);
        // A blow may turn out to be a stab, which has another reach.
        if skill.is_blow() && attacker.weapon().is_some() {
            found.retain(|mob| mob.hitbox.min.x <= ahead(true).max.x && ahead(true).min.x <= mob.hitbox.max.x);
        }
        found
    }

    /// The nearest that `attack` would hit from there, and the body as it must face for that.
    pub(super) fn in_range(&self, attack: &Skill, body: &Body, mobs: &[Target]) -> Option<(Target, Body)> {
        let each_way = [true, false].into_iter().filter_map(|facing_left| {
            let mut body = *body;
            body.facing_left = facing_left;
            Some((*self.found_by(attack, &body, mobs).first()?, body))
        });
        each_way.min_by(|a, b| gap(body, a.0.hitbox).total_cmp(&gap(body, b.0.hitbox)))
    }

    /// The damage that `skill` is likely to do, not counting what goes beyond a kill.
    fn worth(&self, skill: &Skill, body: &Body, mobs: &[Target]) -> f64 {
        let formula = skill.formula.unwrap_or(Formula::Standard);
        let each = self.found_by(skill, body, mobs).into_iter().enumerate().map(|(index, target)| {
            let delivery = Delivery { index, ..Delivery::default() };
            let usual =
                Calculation::new(formula, skill, delivery, target.stats, self.attacker()).work([1.0, 0.35, 0.5, 1.0]);
            let hp = self.mobs.iter().find(|(mob, _)| mob.id() == target.id).map_or(0, |(mob, _)| mob.hp());
            f64::from(usual.hit.damage.saturating_mul(skill.hits_at_level(self.attacker().level(skill))).min(hp))
        });
        each.sum()
    }

    /// Whether a few steps that way keep it on its feet and unhurt.
    fn has_room(&self, keys: Keys) -> bool {
        let mut body = *self.body();
        let is_safe = (0..12).all(|_| {
            body.step(keys, &self.index, self.movement());
            let Hitbox { min, max } = Archer::hurt_box(&body, &self.rules().combat);
            body.floor().is_some() && body.hazard_met((min, max), &self.index, self.movement(), |_| true).is_none()
        });
        is_safe && body.position().distance(self.body().position()) > 20.0
    }
}

impl Bot {
    /// None if there is nothing to fight from here.
    pub(super) fn fight(&mut self, sight: &Sight, is_hunting: bool) -> Option<Keys> {
        let (rules, player, attacker) = (sight.rules(), &sight.player, sight.attacker());
        let was_backing_off = std::mem::take(&mut self.is_backing_off);
        sight.body().floor()?;
        let living = sight.mobs.iter().filter(|(mob, _)| sight.is_prey(mob, self.follows_quests));
        let mobs = Vec::from_iter(living.map(|(mob, body)| Target::of(mob, body, rules)));
        let main = sight.main_attack();
        let (target, body) = sight.in_range(main, sight.body(), &mobs)?;
        let (mob, _) = sight.mobs.iter().find(|(mob, _)| mob.id() == target.id)?;
        let distance = gap(&body, target.hitbox);
        if (is_hunting && sight.wants(mob, self.follows_quests)) || mob.group.is_some() {
            self.aside_ms = 0.0;
        } else if (distance > IN_THE_WAY && mob.damage_taken == 0) || (self.aside_ms > ASIDE_MS.1 && !self.is_resting) {
            return None;
        } else {
            self.is_aside = true;
        }

        let usable = Vec::from_iter(sight.usable());
        let throws_back = |skill: &Skill| matches!(skill.status, Some(Status::Knockback { .. }));
        let attacks = usable.iter().filter(|(_, it)| it.deals_damage() && !it.is_point_blank() && !throws_back(it));
        let plain = (Keys::ATTACK, WORTH_MP * sight.worth(sight.plain_attack(), &body, &mobs));
        let rated = attacks.map(|&(keys, skill)| (keys, sight.worth(skill, &body, &mobs)));
        let (attack, worth) = rated.fold(plain, |best, other| if other.1 > best.1 { other } else { best });

        let (toward, away) = (Keys::toward(body.facing()), Keys::toward(-body.facing()));
        let speed = mob.kind(rules).speed * rules.combat.chase_factor;
        let gap_left = distance - speed * attacker.attack_ms() / 1000.0;
        let is_too_near = gap_left < if was_backing_off { RANGE_KEPT.1 } else { RANGE_KEPT.0 };
        if is_too_near && worth < mob.hp().into() && mob.is_dangerous(rules) && !main.is_blow() {
            let kind = mob.kind(rules);
            let is_slower = speed < 0.8 * sight.movement().walk_speed;
            if let Some((keys, _)) = usable.iter().find(|(_, it)| throws_back(it) && !kind.boss && !was_backing_off) {
                return Some(*keys | toward);
            } else if is_slower && sight.has_room(away) {
                self.is_backing_off = true;
                return Some(away);
            }
        }
        let lapsed = usable.iter().find(|(_, skill)| {
            skill.buff.as_ref().is_some_and(|buff| !buff.hidden) && !player.buffs.has_the_like(skill, attacker)
        });
        Some(
            lapsed.filter(|_| gap_left > RANGE_KEPT.1 || sight.fights_close()).map_or(attack, |(keys, _)| *keys)
                | toward,
        )
    }
}
