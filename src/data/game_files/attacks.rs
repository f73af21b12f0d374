//! The attacks of the game's mobs, in the terms of Samara's.

use super::animation::{is_set, number};
use super::{GameFiles, Place};
use crate::data::catalog::{AttackKind, MobAttack};
use crate::plumbing::error::Result;

pub(crate) const MAX_ATTACKS: u32 = 8;
/// In px a second, for a ball with no speed of its own.
const BALL_SPEED: f64 = 320.0;

/// One attack of one of the game's mobs. It says where its art and its sounds are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameAttack {
    pub mob: u32,
    /// From 1.
    pub number: u32,
}

impl GameAttack {
    /// `own` is `Attack` as the mob makes it, and `CharDam` as it strikes a hero.
    #[cfg_attr(not(feature = "sound"), allow(dead_code))]
    pub fn sound(self, own: &str) -> String {
        format!("Sound/Mob.img/{:07}/{own}{}", self.mob, self.number)
    }
}

impl GameFiles {
    /// `image` has the animations of a mob whose own attack is `usual`. Each comes with its number, and when its `effect` starts.
    pub(super) fn attacks(&self, image: &Place, usual: u32) -> Vec<Result<(u32, MobAttack, f64)>> {
        let folders =
            (1..=MAX_ATTACKS).map_while(|number| Some((number, self.child(image, &format!("attack{number}"))?)));
        folders.map(|(number, folder)| self.attack(&folder?, number, usual)).collect()
    }

    fn attack(&self, folder: &Place, place: u32, usual: u32) -> Result<(u32, MobAttack, f64)> {
        let info = self.child(folder, "info").ok_or_else(|| folder.fault("has no `info`"))??;
        let range = info.folder("range");
        let corners = range.vector("lt").zip(range.vector("rb")).map(|(a, b)| (a.vector(), b.vector()));
        let area = corners.map(|(a, b)| (a.min(b), a.max(b)));
        let [first, boxes, struck] = ["start", "areaCount", "attackCount"].map(|it| number(range, it).unwrap_or(1.0));
        let from = range.vector("sp").unwrap_or_default();
        let (kind, reach) = match (number(&info, "type").unwrap_or(0.0) as u32, area, number(range, "r")) {
            (0, Some((min, max)), _) => (AttackKind::Blow, min.x.abs().max(max.x.abs())),
            (1, _, Some(reach)) => (AttackKind::Smite, reach - from.0),
            (2, _, Some(reach)) => (AttackKind::Throw, reach - from.0),
            (3 | 4, Some((min, max)), _) => {
                let row = AttackKind::Row { first, boxes: boxes as u8, struck: struck as u8 };
                (row, (max.x - min.x) * first.abs().max(first + boxes))
            }
            _ => return Err(info.fault("has a `type` that does not fit its `range`")),
        };
        let frames = self.clip(folder).map_or(0.0, |clip| clip.frames.iter().map(|frame| frame.ms).sum());
        let windup_ms = number(&info, "attackAfter").unwrap_or(frames / 2.0).max(0.0);
        let attack = MobAttack {
            kind,
            animation: format!("attack{place}"),
            attack: Some(number(&info, "PADamage").map_or(0, |own| own as u32).max(usual)),
            spell: is_set(&info, "magic"),
            deadly: is_set(&info, "deadlyAttack"),
            misses_in_air: is_set(&info, "jumpAttack"),
            range: reach.clamp(0.0, 5000.0),
            area: area.map(|(min, max)| (min.into(), max.into())),
            from: (kind == AttackKind::Throw).then_some((from.0, from.1)),
            speed: number(&info, "bulletSpeed").map_or(BALL_SPEED, |speed| (speed / 0.6).clamp(50.0, 5000.0)),
            windup_ms,
            recovery_ms: Some((frames - windup_ms).max(0.0)),
            ..MobAttack::default()
        };
        let effect_ms = number(&info, "effectAfter").unwrap_or(0.0);
        attack.fault().map_or(Ok((place, attack, effect_ms)), |fault| Err(info.fault(format!("does not fit: {fault}"))))
    }
}
