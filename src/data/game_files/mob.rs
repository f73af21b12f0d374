//! One of the game's mobs: its stats, its box, how it gets about, its attacks and its drops.

use std::sync::Arc;

use bevy::math::DVec2;

use super::animation::{is_set, number};
use super::names::only_id;
use super::{GameAttack, GameDrop, GameFiles, Place, lock};
use crate::data::catalog::{Gait, MobKind};
use crate::data::formats::MAX_LINKS;
use crate::mechanics::damage::Hitbox;
use crate::plumbing::error::{Error, Result, unknown};

/// A mob's `speed` is a percentage of this, less 100.
const FULL_SPEED: f64 = 125.0;
/// From how far a mob that attacks first sees a hero.
const SIGHT: f64 = 300.0;
const MAX_SIDE: f64 = 5000.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameMob {
    /// Named by its id. Its look is the one of ours that stands in for it.
    pub kind: MobKind,
    pub name: String,
    /// From its feet, while it faces left.
    pub hitbox: Hitbox,
    pub never_flips: bool,
    /// The image that has its animations, if they have pixels.
    pub art: Option<String>,
    /// For each of its kind's attacks: which it is, and how long after its start its `effect` plays.
    pub attacks: Vec<(GameAttack, f64)>,
    /// None if the data has no table for it.
    pub drops: Option<Vec<GameDrop>>,
    /// Why a frame, an attack or its drops could not be read. It keeps its stats without them.
    pub fault: Option<Error>,
}

impl GameMob {
    pub fn effect_ms(&self, attack: GameAttack) -> f64 {
        self.attacks.iter().find(|(own, _)| *own == attack).map_or(0.0, |(_, ms)| *ms)
    }
}

/// What a mob's animations tell of it.
struct MobExtent {
    gait: Gait,
    hitbox: Hitbox,
    art: Option<String>,
    fault: Option<Error>,
}

impl MobExtent {
    fn plain(gait: Gait) -> Self {
        Self { gait, hitbox: Hitbox::standing(DVec2::ZERO, MobKind::default().size), art: None, fault: None }
    }
}

fn stand_in(gait: Gait, (width, height): (f64, f64)) -> &'static str {
    match gait {
        Gait::Flies => "Lanternowl",
        _ if width.min(height) >= 70.0 && width >= 0.9 * height => "Frostram",
        _ if width >= 1.2 * height => "Thistlehog",
        _ => "Acornling",
    }
}

impl GameFiles {
    /// In order.
    pub fn mob_ids(&self) -> impl Iterator<Item = u32> {
        self.0.images.keys().filter_map(|key| key.strip_prefix("mob/")?.parse().ok())
    }

    /// The mob with this id, or the only one with this name.
    pub fn find_mob(&self, text: &str) -> Result<Arc<GameMob>> {
        if let Ok(id) = text.trim().parse() {
            return self.mob(id);
        }
        let named = || self.mob_ids().filter_map(|id| Some((&*self.mob_name(id)?.name, id)));
        self.mob(only_id("mob", text, named())?.ok_or_else(|| unknown("mob", text, named().map(|(name, _)| name)))?)
    }

    pub fn mob(&self, id: u32) -> Result<Arc<GameMob>> {
        lock(&self.0.mobs).entry(id).or_insert_with(|| self.read_mob(id).map(Arc::new)).clone()
    }

    /// The image that has the animations of `own`, which is in the root `Mob`, `Npc` or `Reactor`.
    pub(super) fn lender(&self, root: &str, own: &Place) -> Result<Place> {
        let mut lender = own.clone();
        for _ in 0..MAX_LINKS {
            match lender.folder("info").whole("link") {
                Ok(Some(link)) => lender = self.find(&format!("{root}/{link:07}.img"))?,
                _ => return Ok(lender),
            }
        }
        Err(own.fault(format!("its link leads in a circle, or through more than {MAX_LINKS} others")))
    }

    fn read_shape(&self, own: &Place) -> Result<MobExtent> {
        let lender = self.lender("Mob", own)?;
        let has = |action: &str| lender.child(action).is_some();
        let gait = match (has("fly"), has("move"), has("jump")) {
            (true, ..) => Gait::Flies,
            (_, true, true) => Gait::Jumps,
            (_, true, _) => Gait::Walks,
            _ => Gait::Still,
        };
        // Its box is that of the first of these that can be read.
        let actions = ["fly", "stand", "move"].into_iter().filter_map(|action| self.child(&lender, action));
        let mut fault = None;
        let clip = actions
            .map(|action| self.clip(&action?))
            .find_map(|clip| clip.map_err(|error| _ = fault.get_or_insert(error)).ok());
        let Some(clip) = clip else { return Ok(MobExtent { fault, ..MobExtent::plain(gait) }) };
        let hitbox = clip.frames.iter().find_map(|frame| frame.hitbox).unwrap_or(clip.frames[0].bounds());
        if hitbox.size().max_element() > MAX_SIDE {
            return Err(lender.fault(format!("is a mob that is larger than the limit of {MAX_SIDE} pixels")));
        }
        Ok(MobExtent { gait, hitbox, art: clip.has_pixels().then(|| lender.path()), fault: fault.or(clip.fault) })
    }

    fn read_mob(&self, id: u32) -> Result<GameMob> {
        let own = self.find(&format!("Mob/{id:07}.img"))?;
        let MobExtent { gait, hitbox, art, mut fault } = self
            .read_shape(&own)
            .unwrap_or_else(|error| MobExtent { fault: Some(error), ..MobExtent::plain(Gait::Walks) });

        let info = own.folder("info");
        let stat = |name: &str| info.whole(name).map_err(|error: Error| error.in_file(own.file().label()));
        let percent = 100.0 + number(info, if gait == Gait::Flies { "flySpeed" } else { "speed" }).unwrap_or(0.0);
        let (size, level) = (hitbox.size().into(), stat("level")?.unwrap_or(1));
        let attack = stat("PADamage")?.unwrap_or(0);
        let attacks = self.lender("Mob", &own).map(|image| self.attacks(&image, attack)).unwrap_or_default();
        let attacks = attacks.into_iter().filter_map(|it| it.map_err(|error| _ = fault.get_or_insert(error)).ok());
        let of_game = |(number, attack, effect_ms)| (attack, (GameAttack { mob: id, number }, effect_ms));
        let (attacks, of_game) = attacks.map(of_game).unzip();
        let drops = self.drops_of_mob(id, level).map_err(|error| _ = fault.get_or_insert(error)).unwrap_or_default();
        let kind = MobKind {
            name: id.to_string(),
            look: stand_in(gait, size).into(),
            size,
            speed: if gait == Gait::Still { 0.0 } else { FULL_SPEED * percent.clamp(10.0, 500.0) / 100.0 },
            level,
            hp: stat("maxHP")?.unwrap_or(1).max(1),
            attack: if is_set(info, "bodyAttack") { attack } else { 0 },
            attacks,
            sight: if is_set(info, "firstAttack") { SIGHT } else { 0.0 },
            pdd: stat("PDDamage")?.unwrap_or(0),
            mdd: stat("MDDamage")?.unwrap_or(0),
            avoid: stat("eva")?.unwrap_or(0),
            pushed: stat("pushed")?.unwrap_or(1),
            // For data with no tables of drops.
            coins: level.saturating_mul(2),
            exp: Some(stat("exp")?.unwrap_or(0)),
            gait,
            accuracy: Some(stat("acc")?.unwrap_or(1)),
            magic_attack: stat("MADamage")?.unwrap_or(0),
            undead: stat("undead")?.is_some_and(|flag| flag != 0),
            elements: info.text("elemAttr").and_then(|text| text.to_string().try_into().ok()).unwrap_or_default(),
            ..MobKind::default()
        };
        Ok(GameMob {
            kind,
            name: self.mob_name(id).map_or_else(|| id.to_string(), |known| known.name.clone()),
            hitbox,
            never_flips: is_set(info, "noFlip"),
            art,
            attacks: of_game,
            drops,
            fault,
        })
    }
}
