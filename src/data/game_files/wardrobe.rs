//! All that the game's character can wear, and what goes with what.

use std::collections::HashMap;
use std::path::Path;

use super::doll::{COVER, Doll, FIRST_BODY, TYPE, WEAPONS, Worn, codes, image_of};
use super::items::{plainest, weapon_of};
use super::{GameFiles, Place, lock};
use crate::mechanics::damage::Weapon;
use crate::plumbing::error::{Error, Result};

pub(crate) const MAX_WORN: usize = 32;
/// A body, a face, hair, a shirt, shorts and boots that every version has.
pub(crate) const FIRST_OUTFIT: [u32; 6] = [FIRST_BODY, 20_000, 30_000, 1_040_002, 1_060_002, 1_072_001];

/// The game's `Character`, with its list of layers.
pub(crate) struct Wardrobe {
    pub(super) files: GameFiles,
    /// Each layer's place, from the front. The codes of the slots come last.
    pub(super) depths: HashMap<String, usize>,
    /// For each layer, the slots that a part in it may claim.
    pub(super) slots: Place,
}

/// What a hero with this weapon is seen in, who has chosen `outfit` or nothing yet. The weapon comes last.
pub(crate) fn outfit_with(outfit: &[u32], weapon: Weapon) -> Vec<u32> {
    let chosen = if outfit.is_empty() { &FIRST_OUTFIT } else { outfit };
    let held = chosen.iter().copied().find(|id| weapon_of(*id) == Some(weapon)).or(plainest(weapon));
    chosen.iter().copied().filter(|id| weapon_of(*id).is_none()).chain(held).collect()
}

impl Worn {
    fn clashes_with(&self, other: &Self) -> bool {
        // A wig is worn over the hair, and a cover over the weapon.
        let is_equipment = |it: &Self| (100..COVER).contains(&it.kind());
        let shares_a_slot = codes(&self.takes).any(|code| code != "Hr" && codes(&other.takes).any(|it| it == code));
        self.kind() == other.kind() || (is_equipment(self) && is_equipment(other) && shares_a_slot)
    }
}

impl Wardrobe {
    pub fn open(path: &Path) -> Result<Self> {
        Self::of(&GameFiles::characters_in(path)?).map_err(|error| error.in_file(path))
    }

    pub fn of(files: &GameFiles) -> Result<Self> {
        let [layers, slots] = ["zmap", "smap"].map(|name| {
            let list = files.find(&format!("{name}.img")).or_else(|_| files.find(&format!("Base/{name}.img")));
            list.map_err(|error| Error::new(format!("cannot dress a character: {error}")))
        });
        let depths =
            layers?.children.iter().enumerate().map(|(depth, layer)| (layer.name.to_string(), depth)).collect();
        Ok(Self { files: files.clone(), depths, slots: slots? })
    }

    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    /// The id of all that it has, in order. A head goes with its body, and is not listed.
    pub fn ids(&self) -> Vec<u32> {
        let ids = self.files.keys_under("character").filter_map(|key| key.rsplit('/').next()?.parse().ok());
        let mut ids = Vec::from_iter(ids.filter(|id| id / TYPE != 1 && image_of(*id).is_ok()));
        ids.sort_unstable();
        ids
    }

    /// `ids` with `id`, and without whatever cannot be worn with that.
    pub fn put_on(&self, ids: &[u32], id: u32) -> Result<Vec<u32>> {
        let new = self.worn(id, None)?;
        let kept = ids.iter().copied().filter(|old| self.worn(*old, None).is_ok_and(|old| !old.clashes_with(&new)));
        Ok(kept.chain([id]).collect())
    }

    /// As many of `ids` as can be worn, where later ones win. `faults` is told of those that are damaged.
    pub fn dress_in_any(&self, ids: &[u32], faults: &mut Vec<Error>) -> Result<Doll<'_>> {
        let mut worn = Vec::new();
        for &id in ids.iter().take(MAX_WORN).filter(|id| image_of(**id).is_ok_and(|path| self.files.has_image(&path))) {
            worn = self.put_on(&worn, id).map_err(|fault| faults.push(fault)).unwrap_or(worn);
        }
        // A cover may be for other weapons.
        self.dress(&worn).or_else(|_| self.dress(&Vec::from_iter(worn.iter().copied().filter(|id| id / TYPE != COVER))))
    }

    /// The head comes with the body, which is of the first skin unless `ids` has another.
    pub fn dress(&self, ids: &[u32]) -> Result<Doll<'_>> {
        if ids.len() > MAX_WORN {
            return Err(Error::new(format!("a character wears at most {MAX_WORN} things")));
        }
        lock(&self.files.0.trees).trim();
        let own = |kind: u32| ids.iter().copied().find(|id| id / TYPE == kind);
        let body = own(0).unwrap_or(FIRST_BODY);
        let weapon = WEAPONS.clone().find(|&kind| own(kind).is_some());
        let mut ids = [ids, &[body, own(1).unwrap_or(body + TYPE)]].concat();
        ids.sort_unstable();
        ids.dedup();
        let mut worn = ids.into_iter().map(|id| self.worn(id, weapon)).collect::<Result<Vec<_>>>()?;
        for (place, one) in worn.iter().enumerate() {
            if let Some(other) = worn[..place].iter().find(|other| other.clashes_with(one)) {
                return Err(Error::new(format!("{} and {} cannot be worn together", other.id, one.id)));
            }
        }
        if worn.last().is_some_and(|it| it.kind() == COVER) {
            worn.retain(|it| !WEAPONS.contains(&it.kind()));
        }
        let actions = self.files.find(&image_of(FIRST_BODY)?).unwrap_or_else(|_| worn[0].stances.clone());
        Ok(Doll { wardrobe: self, worn, skin: body.saturating_sub(FIRST_BODY), actions })
    }

    fn worn(&self, id: u32, weapon: Option<u32>) -> Result<Worn> {
        let mut stances = self.files.find(&image_of(id)?)?;
        let [takes, covers] =
            ["islot", "vslot"].map(|name| stances.folder("info").text(name).unwrap_or_default().to_owned());
        if id / TYPE == COVER {
            let kind = weapon.map(|kind| kind % 100).or_else(|| stances.children.iter().find_map(|it| it.index()));
            let own = kind.and_then(|kind| self.files.child(&stances, &kind.to_string()));
            stances = own.ok_or_else(|| stances.fault("does not cover this type of weapon"))??;
        }
        let rank = codes(&takes).filter_map(|code| self.depths.get(code)).min().copied().unwrap_or(usize::MAX);
        Ok(Worn { id, stances, takes, covers, rank })
    }

    /// Many things lack a stance or a frame, or link to one that is gone.
    pub(super) fn inside(&self, folder: &Place, path: &[&str]) -> Option<Place> {
        path.iter().try_fold(folder.clone(), |folder, name| self.files.child(&folder, name)?.ok())
    }
}
