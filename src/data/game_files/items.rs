//! The game's items: where each is, what it is to an adventure, and what it gives when it is worn.

use std::sync::Arc;

use super::animation::number;
use super::doll::{self, TYPE};
use super::{GameFiles, lock};
use crate::data::adventure::{Effect, ItemKind};
use crate::mechanics::damage::Weapon;

/// The plainest arrows. They stand for whatever a hero shoots or throws.
pub(crate) const ARROWS: u32 = 2_060_000;
pub(crate) const STARS: u32 = 2_070_000;
pub(crate) const RED_POTION: u32 = 2_000_000;
pub(crate) const BLUE_POTION: u32 = 2_000_003;
/// How many arrows a shop sells at once, and for as many coins.
const BUNDLE: u32 = 100;
const MOST: f64 = 30_000.0;

/// Each type of weapon, and the plainest one of it.
const WEAPONS: [(Weapon, u32); 14] = [
    (Weapon::Sword, 1_302_000),
    (Weapon::Axe, 1_312_004),
    (Weapon::Mace, 1_322_005),
    (Weapon::Dagger, 1_332_005),
    (Weapon::Wand, 1_372_005),
    (Weapon::Staff, 1_382_000),
    (Weapon::TwoHandedSword, 1_402_001),
    (Weapon::TwoHandedAxe, 1_412_001),
    (Weapon::TwoHandedMace, 1_422_000),
    (Weapon::Spear, 1_432_000),
    (Weapon::Polearm, 1_442_000),
    (Weapon::Bow, 1_452_002),
    (Weapon::Crossbow, 1_462_001),
    (Weapon::Claw, 1_472_000),
];

/// What can be raised by wearing something, as the data and as a player name it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bonus {
    Attack,
    Magic,
    Pdd,
    Mdd,
    Str,
    Dex,
    Int,
    Luk,
    Accuracy,
    Avoid,
    Hp,
    Mp,
    Speed,
    Jump,
}

const BONUSES: [(Bonus, &str, &str); 14] = [
    (Bonus::Attack, "incPAD", "attack"),
    (Bonus::Magic, "incMAD", "magic"),
    (Bonus::Pdd, "incPDD", "defence"),
    (Bonus::Mdd, "incMDD", "magic defence"),
    (Bonus::Str, "incSTR", "STR"),
    (Bonus::Dex, "incDEX", "DEX"),
    (Bonus::Int, "incINT", "INT"),
    (Bonus::Luk, "incLUK", "LUK"),
    (Bonus::Accuracy, "incACC", "accuracy"),
    (Bonus::Avoid, "incEVA", "avoid"),
    (Bonus::Hp, "incMHP", "HP"),
    (Bonus::Mp, "incMMP", "MP"),
    (Bonus::Speed, "incSpeed", "speed"),
    (Bonus::Jump, "incJump", "jump"),
];

/// Anything that the character can wear.
#[derive(Debug, PartialEq)]
pub(crate) struct Equipment {
    pub id: u32,
    /// Below this level, it is only a look.
    pub level: u32,
    bonuses: [u32; BONUSES.len()],
    /// The rest is about weapons. Its speed is from 2 to 9.
    pub speed: Option<f64>,
    /// The stances that it is held in, as in `stand2`.
    pub stand: String,
    pub walk: String,
    /// The folders that have its trail for each stance, and its sounds.
    pub trails: Option<String>,
    pub sounds: Option<String>,
}

pub(crate) fn weapon_of(id: u32) -> Option<Weapon> {
    WEAPONS.into_iter().find(|(_, own)| own / TYPE == id / TYPE).map(|(weapon, _)| weapon)
}

pub(super) fn plainest(weapon: Weapon) -> Option<u32> {
    WEAPONS.into_iter().find(|(own, _)| *own == weapon).map(|(_, id)| id)
}

pub(crate) fn is_ammo(id: u32) -> bool {
    [ARROWS, STARS].into_iter().any(|plain| plain / TYPE == id / TYPE)
}

/// The folder that has an item's `info`.
pub(crate) fn item_path(id: u32) -> Option<String> {
    let folder = ["Consume", "Install", "Etc"].get((id / 1_000_000).wrapping_sub(2) as usize);
    folder.map(|folder| format!("Item/{folder}/{:04}.img/{id:08}", id / TYPE)).or_else(|| doll::image_of(id).ok())
}

/// The animation of this many coins.
pub(crate) fn coins_path(coins: u32) -> String {
    format!("Item/Special/0900.img/0900000{}/iconRaw", [50, 100, 1000].partition_point(|least| *least <= coins))
}

impl Bonus {
    /// As in "attack 25, DEX 2".
    pub fn describe(amount: impl Fn(Self) -> u32) -> String {
        let given = BONUSES.into_iter().filter(|(bonus, ..)| amount(*bonus) > 0);
        Vec::from_iter(given.map(|(bonus, _, word)| format!("{word} {}", amount(bonus)))).join(", ")
    }
}

impl Equipment {
    pub fn gives(&self, bonus: Bonus) -> u32 {
        self.bonuses[bonus as usize]
    }
}

impl GameFiles {
    /// None if the data lacks it.
    pub fn equipment(&self, id: u32) -> Option<Arc<Equipment>> {
        let read = || {
            let image = self.find(&doll::image_of(id).ok()?).ok()?;
            let info = image.folder("info");
            let whole = |name: &str| number(info, name).map_or(0, |it| it.clamp(0.0, MOST) as u32);
            let level = whole("reqLevel");
            Some(Arc::new(Equipment {
                id,
                level,
                bonuses: BONUSES.map(|(_, name, _)| whole(name)),
                speed: number(info, "attackSpeed").map(|speed| speed.clamp(2.0, 9.0)),
                stand: format!("stand{}", whole("stand").clamp(1, 2)),
                walk: format!("walk{}", whole("walk").clamp(1, 2)),
                trails: info.text("afterImage").map(|name| format!("Character/Afterimage/{name}.img/{}", level / 10)),
                sounds: info.text("sfx").map(|name| format!("Sound/Weapon.img/{name}")),
            }))
        };
        lock(&self.0.equipment).entry(id).or_insert_with(read).clone()
    }

    /// As an adventure would list it, under its id. What Samara has no use for can only be sold.
    pub fn item(&self, id: u32) -> Option<Arc<ItemKind>> {
        let read = || {
            let own = self.find(&item_path(id)?).ok()?;
            let amount =
                |folder: &str, name: &str| number(own.folder(folder), name).filter(|it| *it >= 1.0).map(|it| it as u32);
            let (effect, icon) = match (amount("spec", "hp"), amount("spec", "mp")) {
                _ if is_ammo(id) => (Effect::Arrows(BUNDLE), "arrows"),
                (Some(hp), _) => (Effect::Hp(hp), "red_potion"),
                (_, Some(mp)) => (Effect::Mp(mp), "blue_potion"),
                _ if weapon_of(id).is_some() => (Effect::Goods, "iron_sword"),
                _ if id < RED_POTION => (Effect::Goods, "padded_vest"),
                _ => (Effect::Goods, "crystal"),
            };
            Some(Arc::new(ItemKind {
                name: id.to_string(),
                title: self.item_name(id).unwrap_or_default().to_owned(),
                icon: Some(icon.to_owned()),
                effect,
                // The data has what a shop pays.
                price: if is_ammo(id) { BUNDLE } else { 2 * amount("info", "price").unwrap_or(1) },
            }))
        };
        lock(&self.0.items).entry(id).or_insert_with(read).clone()
    }
}
