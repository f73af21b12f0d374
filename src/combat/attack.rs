//! Turns an archer's keys into attacks. Damage is rolled here, and shown when the arrows arrive.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::archer::AttackInProgress;
use super::arrow::Volley;
use super::targets::{self, Cover, Target};
use super::{Archer, ArrowKind, AttackRecord, CombatConfig, CombatEvent, CombatRng, LiveVerifier, Mob};
use crate::damage::{Attack, Hitbox, Role, Rules, Skill, TargetStats, mob_in_range};
use crate::physics::sweep::Sweep;
use crate::physics::{Body, Keys, Movement, SpatialIndex, Stance};

/// How long a buff takes to cast.
const CAST_MS: f64 = 450.0;

#[derive(SystemParam)]
pub(super) struct AttackOutput<'w, 's> {
    commands: Commands<'w, 's>,
    rng: ResMut<'w, CombatRng>,
    live_verifier: ResMut<'w, LiveVerifier>,
    events: MessageWriter<'w, CombatEvent>,
    records: MessageWriter<'w, AttackRecord>,
}

pub(super) fn attack(
    mut archers: Query<(&mut Archer, &mut Body, &Keys, &Movement), Without<Mob>>,
    mobs: Query<(&Mob, &Body)>,
    (config, index): (Res<CombatConfig>, Res<SpatialIndex>),
    mut output: AttackOutput,
) {
    let rules = &config.rules;
    for (mut archer, mut body, &keys, movement) in &mut archers {
        let pressed = keys.without(std::mem::replace(&mut archer.held, keys));
        let bound = |keys: Keys| {
            rules.book.on_keys().filter(move |(key, _)| keys.has(Keys::skill(*key))).map(|(_, skill)| skill)
        };
        if let Some(skill) = bound(pressed).find(|skill| skill.role == Role::MortalBlow) {
            archer.mortal_blow = !archer.mortal_blow;
            let text = format!("{} {}", skill.title(), if archer.mortal_blow { "on" } else { "off" });
            output.events.write(CombatEvent::Announce { at: body.position(), text });
        }
        let chosen = bound(keys).filter(|skill| skill.role != Role::MortalBlow).min_by_key(|skill| skill.key);
        if chosen.is_none() && !keys.has(Keys::ATTACK) {
            continue;
        }
        if let Some(reason) = refusal(chosen, &archer, &body, rules) {
            if pressed.has(chosen.and_then(|skill| skill.key).map_or(Keys::ATTACK, Keys::skill)) {
                output.events.write(reason);
            }
            continue;
        }
        // The keys are locked from one attack to the next, so this is the only chance to turn.
        if keys.horizontal() != 0.0 {
            body.facing_left = keys.horizontal() < 0.0;
        }
        let mut living: Vec<Target> =
            mobs.iter().filter(|(mob, _)| mob.is_alive()).map(|(mob, body)| Target::of(mob, body, rules)).collect();
        living.sort_by_key(|mob| mob.id);
        let aiming = *body;
        let cover = Cover::new(Sweep::new(&aiming, &index, movement), &rules.combat);
        let skill = chosen.unwrap_or_else(|| plain_attack(&archer, &body, &living, cover, rules));
        let booster = rules.book.learned(Role::Booster).filter(|_| archer.booster_ticks > 0);
        let haste = booster.map_or(1.0, |(skill, level)| skill.percent.at(level) / 100.0);
        let length = movement.ticks(if skill.role.is_buff() { CAST_MS } else { rules.attack_ms() * haste });
        archer.attack =
            Some(AttackInProgress { melee: skill.role.is_melee() || skill.role.is_buff(), elapsed: 0, length });
        archer.mp = (archer.mp - skill.mp.at(rules.book.level(skill))).max(0.0);
        archer.arrows = archer.arrows.saturating_sub(archer.arrows_used(skill));
        // A jump that is pressed now, or held on the ground, still takes off. The lock then begins on the next tick.
        let can_jump_again = body.stance() == Stance::Grounded && !index.environment().no_jump;
        if !(if can_jump_again { keys } else { pressed }).has(Keys::JUMP) {
            body.lock_keys(length);
        }
        if skill.role.is_buff() {
            let buff =
                if skill.role == Role::Booster { &mut archer.booster_ticks } else { &mut archer.soul_arrow_ticks };
            *buff = movement.ticks(1000.0 * skill.seconds.at(rules.book.level(skill)));
            output.events.write(CombatEvent::Buffed { at: body.position(), glow: skill.glow });
            output.events.write(CombatEvent::Announce { at: body.position(), text: format!("{}!", skill.title()) });
        } else {
            output.strike(skill, &body, &living, cover, &config);
        }
    }
}

/// Why the archer cannot use `skill`, or the attack key, right now.
fn refusal(skill: Option<&Skill>, archer: &Archer, body: &Body, rules: &Rules) -> Option<CombatEvent> {
    if archer.is_knocked_out() {
        return Some(CombatEvent::Refused("knocked out".to_owned()));
    } else if body.stance() == Stance::Ladder {
        return Some(CombatEvent::Refused("no attacking from a ladder".to_owned()));
    } else if let Some(attack) = archer.attack {
        return Some(CombatEvent::Refused(format!(
            "the last attack has {} ticks to go",
            attack.length - attack.elapsed
        )));
    }
    let skill = skill?;
    let (title, level) = (skill.title(), rules.book.level(skill));
    Some(CombatEvent::Lacking(match skill.mp.at(level) {
        _ if level == 0 => format!("{title} is not learned"),
        mp if mp > archer.mp => format!("{title} needs {mp} MP"),
        _ if archer.arrows_used(skill) > archer.arrows => format!("Not enough arrows for {title}"),
        _ => return None,
    }))
}

/// What the attack key does.
fn plain_attack<'a>(archer: &Archer, body: &Body, mobs: &[Target], cover: Cover, rules: &'a Rules) -> &'a Skill {
    let point_blank = targets::reach(Role::Bonk, body, &rules.combat);
    if !archer.can_shoot() {
        rules.book.basic(Role::Swing)
    } else if !mobs
        .iter()
        .any(|mob| mob.hitbox.touches(point_blank) && !cover.hides(mob, targets::bow(body, &rules.combat)))
    {
        rules.book.basic(Role::Shot)
    } else {
        let mortal_blow = rules.book.learned(Role::MortalBlow).filter(|_| archer.mortal_blow);
        mortal_blow.map_or_else(|| rules.book.basic(Role::Bonk), |(skill, _)| skill)
    }
}

impl AttackOutput<'_, '_> {
    fn strike(&mut self, skill: &Skill, body: &Body, mobs: &[Target], cover: Cover, config: &CombatConfig) {
        let rules = &config.rules;
        let combat = &config.rules.combat;
        let feet = body.position();
        let found = targets::find(skill, body, mobs, cover, combat);
        let stats: Vec<TargetStats> = found.iter().map(|mob| mob.stats).collect();
        let in_range = |margin: f64, drift: &mut dyn FnMut() -> DVec2| {
            let seen = mobs
                .iter()
                .map(|mob| Hitbox::around(mob.hitbox.centre() + drift(), (mob.hitbox.max - mob.hitbox.min) / 2.0));
            mob_in_range(Hitbox::swing(feet, body.facing(), margin, combat), seen, !found.is_empty(), combat)
        };
        let mob_in_range = in_range(combat.final_attack_margin, &mut || DVec2::ZERO);
        let verifier_view = in_range(combat.verifier_margin, &mut || self.live_verifier.drift(combat));
        self.events.write(CombatEvent::Attacked { at: feet, facing: body.facing(), kind: ArrowKind::of(skill) });

        let attack = Attack { skill, targets: &stats, facing_left: body.facing_left, mob_in_range };
        let mut volley =
            Volley { body, config, targets: &found, cover, delay_ms: combat.windup_ms, first_line: 0, kills: false };
        for sent in attack.send(rules, &mut self.rng.damage) {
            let level = rules.book.level(sent.skill);
            let is_weak = found.first().is_some_and(|mob| mob.hp_percent < sent.skill.kill_below.at(level));
            volley.kills =
                sent.outcome.is_mortal_blow() && is_weak && self.rng.other.chance(sent.skill.kill_chance.at(level));
            if sent.outcome.is_mortal_blow() || sent.skill.role == Role::FinalAttack {
                self.events.write(CombatEvent::Announce { at: feet, text: format!("{}!", sent.skill.title()) });
            }
            for mut arrow in volley.arrows(&sent) {
                if sent.skill.role == Role::Knockback && self.rng.other.chance(sent.skill.chance.at(level)) {
                    arrow.throw_back(body.facing());
                }
                arrow.serial = self.rng.next_serial();
                self.commands.spawn(arrow);
            }
            volley.first_line += sent.skill.arrows;
            volley.delay_ms += combat.final_attack_delay_ms + f64::from(sent.skill.arrows - 1) * combat.arrow_gap_ms;
            self.records.write(self.live_verifier.verify(sent, verifier_view, rules));
        }
    }
}
