//! The game's own character in place of a hero: which pose it is in, and the trail of its weapon.

use std::sync::Arc;

use bevy::prelude::*;

use super::GameArt;
use crate::data::art::{Animation, Frame, LookName, stance_with};
use crate::data::game_files::{Equipment, Face, outfit_with};
use crate::mechanics::damage::{Class, Weapon};
use crate::mechanics::physics::{Body, Keys, Stance};
use crate::play::combat::{Archer, AttackInProgress, Pose};
use crate::window::view::art::{Art, Sprites};
use crate::window::view::{DrawTime, noise};

/// How long it stays on its guard after an attack or a hurt.
const ALERT_SECONDS: f64 = 5.0;
/// Walking and climbing play at their own pace at this speed.
const USUAL_SPEED: f64 = 125.0;
/// It blinks once in each such stretch, somewhere in the first part of it.
const BLINK_SECONDS: (f64, f64) = (3.5, 1.5);
const BLINK_FRAME_SECONDS: f64 = 0.06;

/// How one hero is drawn.
#[derive(Component, Clone)]
pub(in crate::window::view) struct Doll {
    /// It stays until that of a new outfit has loaded.
    pub look: Arc<Sprites>,
    pub weapon: Option<Arc<Equipment>>,
    /// When it was last drawn, and when it last fought.
    seconds: f64,
    fought: f64,
    /// How far its walk or its climb has played.
    stride: f64,
}

/// What a hero is doing, as far as its pose goes.
#[derive(Clone, Copy)]
pub(in crate::window::view) struct Doings<'a> {
    pub body: &'a Body,
    pub archer: &'a Archer,
    pub weapon: Weapon,
    pub is_hurt: bool,
    pub is_knocked_out: bool,
    pub is_in_water: bool,
}

/// The stances that an attack may be made in.
pub(super) fn stances_of(weapon: Weapon, pose: Pose) -> &'static [&'static str] {
    use Weapon::*;
    match (weapon, pose) {
        (_, Pose::Cast) => &["alert2"],
        (Bow, Pose::Shoot) => &["shoot1"],
        (Bow, _) => &["swingT1", "swingT3"],
        (Crossbow, Pose::Shoot) => &["shoot2"],
        (Crossbow, _) => &["swingT1", "stabT1"],
        (Spear | Polearm, Pose::Stab) => &["stabT1"],
        (Spear | Polearm, _) => &["swingP1"],
        (Claw, Pose::Shoot) | (Wand | Staff, _) => &["swingO1", "swingO2"],
        (Claw, _) | (_, Pose::Stab) => &["stabO1", "stabO2"],
        (TwoHandedSword | TwoHandedAxe | TwoHandedMace, _) => &["swingT1", "swingT2", "swingT3"],
        _ => &["swingO1", "swingO2", "swingO3"],
    }
}

/// Stretches the frames to the attack, so that the blow falls at `hit_ms`.
fn attack_frame(animation: &Animation, [elapsed_ms, hit_ms, length_ms]: [f64; 3]) -> &Frame {
    let seconds = animation.seconds();
    let after_blow = animation.frames.iter().rev().take(if animation.name == "shoot2" { 2 } else { 1 });
    let blow = seconds - after_blow.map(|frame| frame.ms / 1000.0).sum::<f64>();
    animation.once(match elapsed_ms {
        // An action has many blows, or none.
        ms if animation.frames.len() > 5 || animation.name.starts_with("alert") => seconds * ms / length_ms,
        ms if ms < hit_ms => blow * ms / hit_ms,
        ms => blow + (seconds - blow) * (ms - hit_ms) / (length_ms - hit_ms).max(1.0) + 1e-6,
    })
}

impl GameArt {
    pub(in crate::window::view) fn doll_name(&self, outfit: &[u32], weapon: Weapon) -> Option<LookName> {
        Some(LookName::doll(self.shown()?, outfit_with(outfit, weapon)))
    }

    /// A beginner of this class, for choosing one.
    pub(in crate::window::view) fn portrait(&self, class: &Class, art: &mut Art) -> Option<Arc<Sprites>> {
        let doll =
            self.doll_name(&[], class.stats.weapon).filter(|_| self.shown().is_some_and(|it| it.has_character()));
        art.look(doll.unwrap_or_else(|| LookName::player(class, class.stats.weapon)))
    }

    /// None unless the game's art is shown, and has a character.
    pub(in crate::window::view) fn doll(
        &self,
        (outfit, weapon): (&[u32], Weapon),
        last: Option<&Doll>,
        art: &mut Art,
    ) -> Option<Doll> {
        let name = self.doll_name(outfit, weapon)?;
        let weapon = name.outfit.iter().flatten().last().and_then(|id| self.shown()?.equipment(*id));
        let look = art.look(name).or_else(|| Some(last?.look.clone()))?;
        let (seconds, fought, stride) = last.map_or((0.0, f64::MIN, 0.0), |it| (it.seconds, it.fought, it.stride));
        Some(Doll { look, weapon, seconds, fought, stride })
    }

    /// The stance of an attack, which is the same from its first frame to its last, and its ms so far.
    fn attack_stance(&self, attack: AttackInProgress, doings: Doings, time: DrawTime) -> (String, f64) {
        let start = attack.follow_up.filter(|start| attack.elapsed >= *start).unwrap_or(0);
        let began = (time.seconds / time.tick_seconds - time.fraction).round() - f64::from(attack.elapsed - start);
        let one_of = |count: usize| (noise(began, 0.0, 7) * count as f64) as usize;
        let skill = self.shown().and_then(|game| game.skill_art(attack.skill)).filter(|it| !it.actions.is_empty());
        let usual = stances_of(doings.weapon, attack.pose);
        let stance = match skill {
            _ if doings.body.is_prone() && attack.pose != Pose::Cast => "proneStab".to_owned(),
            Some(skill) if start == 0 => skill.actions[one_of(skill.actions.len())].clone(),
            _ => usual[one_of(usual.len())].to_owned(),
        };
        (stance, (f64::from(attack.elapsed - start) + time.fraction) * time.tick_seconds * 1000.0)
    }
}

impl Doll {
    fn face(&self, doings: Doings) -> Face {
        let stretch = (self.seconds / BLINK_SECONDS.0).floor();
        let start = stretch * BLINK_SECONDS.0 + noise(stretch, 0.0, 8) * BLINK_SECONDS.1;
        match (self.seconds - start) / BLINK_FRAME_SECONDS {
            _ if doings.is_hurt => Face::Hit,
            frame @ 0.0..3.0 => Face::Blink(frame as u8),
            _ => Face::Plain,
        }
    }

    /// Brings it up to `time`, and gives its frame.
    pub fn pose(&mut self, doings: Doings, time: DrawTime, game_art: &GameArt) -> Frame {
        let Doings { body, archer, .. } = doings;
        let passed = (time.seconds - std::mem::replace(&mut self.seconds, time.seconds)).clamp(0.0, 0.5);
        self.stride += passed * body.position().distance(body.previous) / time.tick_seconds / USUAL_SPEED;
        if archer.is_attacking() || doings.is_hurt {
            self.fought = time.seconds;
        }
        if let Some(attack) = archer.attack.filter(|_| !doings.is_knocked_out) {
            let (stance, ms) = game_art.attack_stance(attack, doings, time);
            let animation = self.look.own_animation(&stance).unwrap_or(self.look.animation("alert"));
            let ticks = attack.length - attack.follow_up.filter(|start| attack.elapsed >= *start).unwrap_or(0);
            return *attack_frame(animation, [ms, attack.hit_ms, f64::from(ticks) * time.tick_seconds * 1000.0]);
        }
        let (stand, walk) = self.weapon.as_ref().map_or(("stand1", "walk1"), |it| (&*it.stand, &*it.walk));
        let (stance, seconds) = match body.stance() {
            _ if doings.is_knocked_out => ("dead", 0.0),
            Stance::Ladder => (if game_art.ropes.contains(&body.slot) { "rope" } else { "ladder" }, self.stride),
            Stance::Airborne => (if doings.is_in_water { "fly" } else { "jump" }, time.seconds),
            _ if body.is_prone() => ("prone", 0.0),
            _ if body.keys.has(Keys::LEFT) != body.keys.has(Keys::RIGHT) => (walk, self.stride),
            _ if (0.0..ALERT_SECONDS).contains(&(time.seconds - self.fought)) => ("alert", time.seconds),
            _ => (stand, time.seconds),
        };
        let with_face = self.look.own_animation(&stance_with(stance, self.face(doings)));
        *with_face.unwrap_or(self.look.animation(stance)).looped(seconds)
    }

    /// What its weapon leaves in the air, and for how many seconds that has played.
    pub fn trail(
        &self,
        doings: Doings,
        time: DrawTime,
        game_art: &GameArt,
        art: &mut Art,
    ) -> Option<(Arc<Sprites>, f64)> {
        let attack = doings.archer.attack.filter(|it| matches!(it.pose, Pose::Swing | Pose::Stab))?;
        let (stance, ms) = game_art.attack_stance(attack, doings, time);
        let look = game_art.look(art, &format!("{}/{stance}", self.weapon.as_ref()?.trails.as_ref()?))?;
        let seconds = (ms - attack.hit_ms) / 1000.0;
        (0.0..look.at_rest().seconds()).contains(&seconds).then_some((look, seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::art::tests::{aseprite, look, project, red};

    #[test]
    fn the_last_frame_of_a_swing_begins_as_the_blow_falls_however_long_the_attack_is() {
        let sheet = aseprite(3, r#"{"name": "swingO1", "from": 0, "to": 2}"#);
        let (_project, folder) = project(&[("props/a.png", &red(30, 10)), ("props/a.json", sheet.as_bytes())]);
        let look = look(&folder, LookName::prop("a"));
        for (hit_ms, length_ms) in [(450.0, 810.0), (120.0, 900.0)] {
            let frame = |ms: f64| attack_frame(look.at_rest(), [ms, hit_ms, length_ms]).rect.min.x / 10.0;
            assert_eq!([0.0, hit_ms - 1.0, hit_ms, length_ms].map(frame), [0.0, 1.0, 2.0, 2.0]);
        }
    }
}
