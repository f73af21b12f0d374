//! One attack on whatever it finds. Damage is rolled here, and shown when the blow lands or the missile arrives.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::archer::AttackInProgress;
use super::arrow::Volley;
use super::mobs::Affliction;
use super::targets::{self, Cover, Target};
use super::{Arrow, ArrowKind, AttackRecord, CombatConfig, CombatEvent, CombatRng, LiveVerifier};
use crate::mechanics::damage::{Attack, Attacker, Hitbox, Luck, Skill, Status, TargetStats, Trigger, mob_in_range};
use crate::mechanics::physics::Body;

#[derive(SystemParam)]
pub(super) struct AttackOutput<'w, 's> {
    commands: Commands<'w, 's>,
    pub rng: ResMut<'w, CombatRng>,
    live_verifier: ResMut<'w, LiveVerifier>,
    pub events: MessageWriter<'w, CombatEvent>,
    records: MessageWriter<'w, AttackRecord>,
}

#[derive(Clone, Copy)]
pub(super) struct Strike<'a> {
    pub skill: &'a Skill,
    pub attacker: Attacker<'a>,
    pub luck: Luck,
    pub body: &'a Body,
    /// All that are alive.
    pub mobs: &'a [Target],
    pub cover: Cover<'a>,
    pub config: &'a CombatConfig,
}

impl AttackOutput<'_, '_> {
    /// Gives the damage that it will deal. A follow-up that is a swing of its own lengthens `action`.
    pub fn strike(&mut self, strike: Strike, action: &mut AttackInProgress) -> f64 {
        let Strike { skill, attacker, luck, body, mobs, cover, config } = strike;
        let (combat, feet) = (attacker.combat, body.position());
        let found = targets::find(skill, luck.is_stab, body, mobs, cover, attacker);
        let stats: Vec<TargetStats> = found.iter().map(|mob| mob.stats).collect();
        let in_range = |margin: f64, drift: &mut dyn FnMut() -> DVec2| {
            let seen = mobs.iter().map(|mob| Hitbox::around(mob.hitbox.centre() + drift(), mob.hitbox.size() / 2.0));
            mob_in_range(Hitbox::swing(feet, body.facing(), margin, combat), seen, !found.is_empty(), combat)
        };
        let mob_in_range = in_range(combat.final_attack_margin, &mut || DVec2::ZERO);
        let verifier_view = in_range(combat.verifier_margin, &mut || self.live_verifier.drift(combat));
        let mut volley = Volley {
            body,
            config,
            attacker,
            targets: &found,
            cover,
            delay_ms: action.hit_ms,
            first_line: 0,
            kills: false,
        };
        self.announce(skill, strike, volley.delay_ms);
        if !skill.deals_damage() {
            volley.touches().into_iter().for_each(|arrow| self.loose(arrow, skill.status.as_ref(), skill, strike));
            return 0.0;
        }

        let (attack, mut dealt) =
            (Attack { skill, targets: &stats, facing_left: body.facing_left, mob_in_range, luck }, 0.0);
        for sent in attack.send(attacker, &mut self.rng.damage) {
            let (skill, level) = (sent.skill, attacker.level(sent.skill));
            let is_follow_up = matches!(skill.trigger, Trigger::After { .. });
            if is_follow_up && volley.first_line > 0 && attacker.weapon().is_some() {
                let [(first_ms, first_hit_ms), (length_ms, hit_ms)] =
                    [strike.skill, skill].map(|it| attacker.timing(it, luck.is_stab));
                let start_ms = first_hit_ms + (first_ms - first_hit_ms) / 3.0;
                action.follow_up = Some(config.movement.ticks(start_ms));
                action.length = config.movement.ticks(start_ms + length_ms);
                volley.delay_ms = start_ms + hit_ms;
                self.announce(skill, strike, volley.delay_ms);
            }
            // A point-blank skill that fails is only a bonk.
            let status = skill.status.as_ref().filter(|_| !skill.is_point_blank() || sent.outcome.is_mortal_blow());
            volley.kills = matches!(status, Some(Status::Kill { chance, below })
                if found.first().is_some_and(|mob| mob.hp_percent < below.at(level))
                    && self.rng.other.chance(chance.at(level)));
            if sent.outcome.is_mortal_blow() || is_follow_up {
                self.events.write(CombatEvent::Announce { at: feet, text: format!("{}!", skill.title()) });
            }
            volley.arrows(&sent).into_iter().for_each(|arrow| self.loose(arrow, status, skill, strike));
            dealt += sent.outcome.hits().map(|hit| f64::from(hit.damage)).sum::<f64>();
            let hits = skill.hits_at_level(level).max(1);
            volley.first_line += hits;
            volley.delay_ms += combat.final_attack_delay_ms + f64::from(hits - 1) * combat.arrow_gap_ms;
            self.records.write(self.live_verifier.verify(sent, verifier_view, attacker, &config.rules));
        }
        dealt
    }

    fn announce(&mut self, skill: &Skill, Strike { attacker, luck, body, .. }: Strike, hit_ms: f64) {
        let usual = match attacker.weapon() {
            _ if !skill.is_blow() => "",
            None => "slash",
            Some(_) if luck.is_stab => "stab",
            Some(_) => "swing",
        };
        let trail = Some(attacker.art(skill).trail).filter(|own| !own.is_empty()).unwrap_or_else(|| usual.to_owned());
        let (at, facing, kind) = (body.position(), body.facing(), ArrowKind::of(skill));
        let (glow, weapon) = (skill.glow, attacker.stats.weapon);
        self.events.write(CombatEvent::Attacked { at, facing, kind, skill: skill.id(), weapon, trail, glow, hit_ms });
    }

    /// Rolls for its `status`, and sets it off.
    fn loose(&mut self, mut arrow: Arrow, status: Option<&Status>, skill: &Skill, strike: Strike) {
        let level = strike.attacker.level(skill);
        if let Some((chance, affliction)) =
            status.and_then(|it| Affliction::of(it, skill, level, strike.body, strike.config))
            && self.rng.other.chance(chance)
        {
            arrow.afflict(affliction);
        }
        (arrow.serial, arrow.skill) = (self.rng.next_serial(), skill.id());
        self.commands.spawn(arrow);
    }
}
