//! What a hero wears of the game's own equipment, and what that gives.

use std::sync::Arc;

use bevy::prelude::*;

use super::Progress;
use crate::data::game_files::items::weapon_of;
use crate::data::game_files::{Bonus, Equipment, GameFiles, Wardrobe};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Boost, Boosts, Class, Skills, Stats};
use crate::play::combat::{Buffs, CombatConfig};
use crate::play::level::OpenGame;
use crate::plumbing::error::{Error, Result};

/// The speed that the constants of bows are for.
const BOW_SPEED: f64 = 6.0;

impl Progress {
    /// Looks up its `outfit`. Without the data, that is only kept.
    pub fn read_outfit(&mut self, game: Option<&GameFiles>) {
        self.equipment = self.outfit.iter().filter_map(|id| game?.equipment(*id)).collect();
    }

    /// What it has the level for.
    fn counted(&self, level: u32) -> impl Iterator<Item = &Arc<Equipment>> {
        self.equipment.iter().filter(move |it| it.level <= level)
    }

    /// The sum of what its equipment gives a hero of this level.
    pub fn bonus(&self, bonus: Bonus, level: u32) -> u32 {
        self.counted(level).map(|it| it.gives(bonus)).sum()
    }

    /// Adds the four stats that others are worked out from.
    pub(super) fn add_worn_points(&self, stats: &mut Stats) {
        let Stats { str, dex, int, luk, level, .. } = stats;
        for (stat, bonus) in [(str, Bonus::Str), (dex, Bonus::Dex), (int, Bonus::Int), (luk, Bonus::Luk)] {
            *stat = (*stat + self.bonus(bonus, *level)).min(32_767);
        }
    }

    /// Adds the rest. A weapon takes the place of the hero's own, unless that is stronger.
    pub(super) fn add_worn_gear(&self, stats: &mut Stats, class: &Class) {
        let held = self.equipment.iter().find_map(|it| weapon_of(it.id).filter(|it| class.weapons.contains(it)));
        stats.weapon = held.unwrap_or(stats.weapon);
        let Stats { weapon_attack, magic_attack, pdd, mdd, accuracy, avoid, hp, mp, level, .. } = stats;
        let weapons = self.counted(*level).filter(|it| weapon_of(it.id).is_some());
        let replaced = weapons.map(|it| it.gives(Bonus::Attack)).sum::<u32>().min(*weapon_attack);
        *weapon_attack -= replaced;
        let raised = [
            (weapon_attack, Bonus::Attack),
            (magic_attack, Bonus::Magic),
            (pdd, Bonus::Pdd),
            (mdd, Bonus::Mdd),
            (accuracy, Bonus::Accuracy),
            (avoid, Bonus::Avoid),
        ];
        raised.into_iter().for_each(|(stat, bonus)| *stat = (*stat + self.bonus(bonus, *level)).min(32_767));
        (*hp, *mp) = (*hp + self.bonus(Bonus::Hp, *level), *mp + self.bonus(Bonus::Mp, *level));
    }

    /// What its equipment changes that is no stat.
    pub(super) fn worn_boosts(&self, stats: &Stats, rules: &Rules) -> Boosts {
        let mut weapons = self.counted(stats.level).filter(|it| weapon_of(it.id) == Some(stats.weapon));
        let usual = rules.catalog.weapons.iter().find(|kind| kind.name == stats.weapon);
        let pace = weapons.find_map(|it| it.speed).map(|speed| match usual {
            Some(kind) => (Boost::AttackSpeed, speed - f64::from(kind.speed)),
            None => (Boost::AttackTime, 100.0 * (speed - BOW_SPEED) / (BOW_SPEED + 10.0)),
        });
        let moves = [(Boost::Speed, Bonus::Speed), (Boost::Jump, Bonus::Jump)];
        moves.map(|(boost, bonus)| (boost, self.bonus(bonus, stats.level).into())).into_iter().chain(pace).collect()
    }
}

/// Dresses `player` in just these things.
pub(crate) fn wear(player: Entity, outfit: &[u32], world: &mut World) -> Result<()> {
    let game = OpenGame::of(world).cloned();
    let game = game.ok_or_else(|| Error::new("@wear needs the game's own data: name it with --game FOLDER"))?;
    Wardrobe::of(&game)?.dress(outfit)?;
    let rules = world.resource::<CombatConfig>().rules.clone();
    let mut players = world.query::<(&mut Progress, &mut Stats, &mut Buffs, &Skills)>();
    let Ok((mut progress, mut stats, mut buffs, skills)) = players.get_mut(world, player) else { return Ok(()) };
    let class = rules.catalog.class(skills.class());
    if let Some(weapon) = outfit.iter().filter_map(|id| weapon_of(*id)).find(|it| !class.weapons.contains(it)) {
        return Err(Error::new(format!("the class {} cannot use a {}", class.name, weapon.title())));
    }
    progress.outfit = outfit.to_vec();
    progress.read_outfit(Some(&game));
    // An adventure works its hero's stats out by itself.
    if rules.adventure().is_none() {
        *stats = rules.stats_of(class).clone();
        progress.add_worn_points(&mut stats);
        progress.add_worn_gear(&mut stats, class);
        buffs.worn = progress.worn_boosts(&stats, &rules);
    }
    Ok(())
}
