//! Turns an archer's keys into attacks. Damage is rolled here, and shown when the arrows arrive.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::archer::AttackInProgress;
use super::arrow::Volley;
use super::targets::{self, Cover, Target};
use super::{
    Archer, ArrowKind, AttackRecord, Buffs, CombatConfig, CombatEvent, CombatRng, Health, Inventory, LiveVerifier,
    Mana, Mob, PlayerId, by_id,
};
use crate::mechanics::damage::{
    Attack, Attacker, Decision, Formula, Hitbox, Skill, Skills, Stats, Status, TargetStats, mob_in_range,
};
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, Keys, Movement, SpatialIndex, Stance};

/// How long a buff takes to cast.
const CAST_MS: f64 = 450.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Fighter {
    archer: &'static mut Archer,
    stats: &'static Stats,
    skills: &'static Skills,
    health: &'static Health,
    mana: &'static mut Mana,
    inventory: &'static mut Inventory,
    buffs: &'static mut Buffs,
    body: &'static mut Body,
    keys: &'static Keys,
    movement: &'static Movement,
}

#[derive(SystemParam)]
pub(super) struct AttackOutput<'w, 's> {
    commands: Commands<'w, 's>,
    rng: ResMut<'w, CombatRng>,
    live_verifier: ResMut<'w, LiveVerifier>,
    events: MessageWriter<'w, CombatEvent>,
    records: MessageWriter<'w, AttackRecord>,
}

pub(super) fn attack(
    mut fighters: Query<(&PlayerId, Fighter), Without<Mob>>,
    mobs: Query<(&Mob, &Body)>,
    (config, index): (Res<CombatConfig>, Res<SpatialIndex>),
    mut output: AttackOutput,
) {
    let rules = &config.rules;
    for (_, mut fighter) in by_id(&mut fighters) {
        let (attacker, &keys) = (rules.attacker_with(fighter.stats, fighter.skills), fighter.keys);
        let pressed = keys.without(std::mem::replace(&mut fighter.archer.held, keys));
        let bound = |keys: Keys| {
            rules.catalog.on_keys().filter(move |(key, _)| keys.has(Keys::skill(*key))).map(|(_, skill)| skill)
        };
        if let Some(skill) = bound(pressed).find(|skill| skill.is_point_blank()) {
            fighter.archer.uses_point_blank ^= true;
            let text = format!("{} {}", skill.title(), if fighter.archer.uses_point_blank { "on" } else { "off" });
            output.events.write(CombatEvent::Announce { at: fighter.body.position(), text });
        }
        let chosen = bound(keys).filter(|skill| !skill.is_point_blank()).min_by_key(|skill| skill.key);
        if chosen.is_none() && !keys.has(Keys::ATTACK) {
            continue;
        }
        if let Some(reason) = fighter.refusal(chosen, attacker) {
            if pressed.has(chosen.and_then(|skill| skill.key).map_or(Keys::ATTACK, Keys::skill)) {
                output.events.write(reason);
            }
            continue;
        }
        // The keys are locked from one attack to the next, so this is the only chance to turn.
        if keys.horizontal() != 0.0 {
            fighter.body.facing_left = keys.horizontal() < 0.0;
        }
        let mut living: Vec<Target> =
            mobs.iter().filter(|(mob, _)| mob.is_alive()).map(|(mob, body)| Target::of(mob, body, rules)).collect();
        living.sort_by_key(|mob| mob.id);
        let (body, movement) = (*fighter.body, fighter.movement);
        let cover = Cover::new(Sweep::new(&body, &index, movement), &rules.combat);
        let skill = chosen.unwrap_or_else(|| fighter.plain_attack(&living, cover, attacker));
        let length = fighter.begin(skill, attacker);
        // A jump that is pressed now, or held on the ground, still takes off. The lock then begins on the next tick.
        let can_jump_again = body.stance() == Stance::Grounded && !index.environment().no_jump;
        if !(if can_jump_again { keys } else { pressed }).has(Keys::JUMP) {
            fighter.body.lock_keys(length);
        }
        if let Some(buff) = &skill.buff {
            fighter.buffs.begin(skill, movement.ticks(1000.0 * buff.seconds.at(attacker.level(skill))), attacker);
            output.events.write(CombatEvent::Buffed { at: body.position(), glow: skill.glow });
            output.events.write(CombatEvent::Announce { at: body.position(), text: format!("{}!", skill.title()) });
        } else {
            output.strike(skill, attacker, &body, &living, cover, &config);
        }
    }
}

impl FighterItem<'_, '_> {
    /// Why it cannot use `skill`, or the attack key, right now.
    fn refusal(&self, skill: Option<&Skill>, attacker: Attacker) -> Option<CombatEvent> {
        if self.health.is_knocked_out() {
            return Some(CombatEvent::Refused("knocked out".to_owned()));
        } else if self.body.stance() == Stance::Ladder {
            return Some(CombatEvent::Refused("no attacking from a ladder".to_owned()));
        } else if let Some(AttackInProgress { elapsed, length, .. }) = self.archer.attack {
            return Some(CombatEvent::Refused(format!("the last attack has {} ticks to go", length - elapsed)));
        }
        let skill = skill?;
        let (title, level) = (skill.title(), attacker.level(skill));
        Some(CombatEvent::Lacking(match skill.cost.mp.at(level) {
            _ if level == 0 => format!("{title} is not learned"),
            mp if mp > self.mana.left => format!("{title} needs {mp} MP"),
            _ if self.buffs.ammo_cost(skill, attacker) > self.inventory.arrows => {
                format!("Not enough arrows for {title}")
            }
            _ => return None,
        }))
    }

    /// What the attack key does.
    fn plain_attack<'a>(&self, mobs: &[Target], cover: Cover, attacker: Attacker<'a>) -> &'a Skill {
        let (bonk, bow) = (attacker.basic(Formula::Bonk), targets::bow(&self.body, attacker.combat));
        let point_blank = targets::reach(bonk, &self.body, attacker);
        if self.inventory.arrows == 0 && !self.buffs.has_free_ammo(attacker) {
            attacker.basic(Formula::Swing)
        } else if !mobs.iter().any(|mob| mob.hitbox.touches(point_blank) && !cover.hides(mob, bow)) {
            attacker.basic(Formula::Standard)
        } else {
            let own = attacker.learned(|skill| skill.is_point_blank().then_some(()));
            own.filter(|_| self.archer.uses_point_blank).map_or(bonk, |(_, skill, _)| skill)
        }
    }

    /// Pays for `skill`, and gives the ticks that it takes.
    fn begin(&mut self, skill: &Skill, attacker: Attacker) -> u32 {
        let ms = if skill.is_attack() { attacker.attack_ms() * self.buffs.attack_time(attacker) } else { CAST_MS };
        let length = self.movement.ticks(ms);
        self.archer.attack =
            Some(AttackInProgress { melee: skill.is_blow() || !skill.is_attack(), elapsed: 0, length });
        self.mana.left = (self.mana.left - skill.cost.mp.at(attacker.level(skill))).max(0.0);
        self.inventory.arrows = self.inventory.arrows.saturating_sub(self.buffs.ammo_cost(skill, attacker));
        length
    }
}

impl AttackOutput<'_, '_> {
    fn strike(
        &mut self,
        skill: &Skill,
        attacker: Attacker,
        body: &Body,
        mobs: &[Target],
        cover: Cover,
        config: &CombatConfig,
    ) {
        let (combat, feet) = (attacker.combat, body.position());
        let found = targets::find(skill, body, mobs, cover, attacker);
        let stats: Vec<TargetStats> = found.iter().map(|mob| mob.stats).collect();
        let in_range = |margin: f64, drift: &mut dyn FnMut() -> DVec2| {
            let seen = mobs.iter().map(|mob| Hitbox::around(mob.hitbox.centre() + drift(), mob.hitbox.size() / 2.0));
            mob_in_range(Hitbox::swing(feet, body.facing(), margin, combat), seen, !found.is_empty(), combat)
        };
        let mob_in_range = in_range(combat.final_attack_margin, &mut || DVec2::ZERO);
        let verifier_view = in_range(combat.verifier_margin, &mut || self.live_verifier.drift(combat));
        self.events.write(CombatEvent::Attacked { at: feet, facing: body.facing(), kind: ArrowKind::of(skill) });

        let attack = Attack { skill, targets: &stats, facing_left: body.facing_left, mob_in_range };
        let mut volley =
            Volley { body, config, targets: &found, cover, delay_ms: combat.windup_ms, first_line: 0, kills: false };
        for sent in attack.send(attacker, &mut self.rng.damage) {
            let (skill, level) = (sent.skill, attacker.level(sent.skill));
            // A point-blank skill that fails is only a bonk.
            let status = skill.status.as_ref().filter(|_| !skill.is_point_blank() || sent.outcome.is_mortal_blow());
            volley.kills = matches!(status, Some(Status::Kill { chance, below })
                if found.first().is_some_and(|mob| mob.hp_percent < below.at(level))
                    && self.rng.other.chance(chance.at(level)));
            if sent.outcome.is_mortal_blow() || sent.outcome.decision == Decision::FinalAttackItself {
                self.events.write(CombatEvent::Announce { at: feet, text: format!("{}!", skill.title()) });
            }
            for mut arrow in volley.arrows(&sent) {
                if matches!(status, Some(Status::Knockback { chance }) if self.rng.other.chance(chance.at(level))) {
                    arrow.throw_back(body.facing());
                }
                arrow.serial = self.rng.next_serial();
                self.commands.spawn(arrow);
            }
            volley.first_line += skill.hits;
            volley.delay_ms += combat.final_attack_delay_ms + f64::from(skill.hits - 1) * combat.arrow_gap_ms;
            self.records.write(self.live_verifier.verify(sent, verifier_view, attacker, &config.rules));
        }
    }
}
