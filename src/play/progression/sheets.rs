//! The rows of a shop, the bag and the character sheet.

use super::panel::Contents;
use super::{Adventurer, Choice, Icon, Page, Row};
use crate::data::adventure::{Effect, ItemKind, Npc, Slot, title_of};
use crate::data::game_files::Bonus;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Formula, Heal, Move, Skill, Stat, Status, Trigger};

fn item_row(item: &ItemKind, hero: Adventurer, choice: Choice) -> Row {
    let count = hero.bag.count(&item.name);
    let detail = match (item.effect, item.gear()) {
        (_, Some(gear)) => {
            let own = hero.worn(gear.slot).filter(|_| !hero.is_wearing(item));
            let own = own.map(|(_, own)| format!(", where yours has {}", own.describe())).unwrap_or_default();
            format!("Level {}: {}{own}", gear.level, gear.describe())
        }
        (Effect::Hp(amount), _) => format!("Restores {amount} HP. You have {count}"),
        (Effect::Mp(amount), _) => format!("Restores {amount} MP. You have {count}"),
        (Effect::Arrows(amount), _) => format!("{amount} of them. You have {}", hero.bag.arrows),
        _ => format!("You have {count}"),
    };
    Row { icon: Some(Icon::of_item(item)), detail, ..Row::new(title_of(&item.name, &item.title), choice) }
}

pub(super) fn ware(item: &ItemKind, hero: Adventurer) -> Row {
    let row = item_row(item, hero, Choice::Buy(item.name.clone()));
    Row { amount: format!("{} coins", item.price), refusal: hero.cannot_buy(item), ..row }
}

/// A shop pays half the price.
pub(super) fn selling(npc: &Npc, hero: Adventurer) -> Contents {
    let rows = hero.carried().map(|(item, _)| Row {
        amount: format!("{} coins", item.price / 2),
        refusal: hero.cannot_sell(item).map(str::to_owned),
        ..item_row(item, hero, Choice::Sell(item.name.clone()))
    });
    let back = Row::new("Back to the shop", Choice::Open(Some(Page::Greeting(npc.name.clone()))));
    Contents::said_by(
        npc,
        &format!("What will you sell? You have {} coins.", hero.bag.coins),
        rows.chain([back]).collect(),
    )
}

pub(super) fn bag(hero: Adventurer, rules: &Rules) -> Contents {
    let rows = hero.carried().map(|(item, count)| {
        let refusal = match item.gear() {
            None if item.restores(true).is_some() => Some("[{hp potion}] drinks one".to_owned()),
            None if item.restores(false).is_some() => Some("[{mp potion}] drinks one".to_owned()),
            None if item.effect == Effect::Goods => Some("A shop will buy it".to_owned()),
            None => Some("It is for a quest".to_owned()),
            Some(_) if hero.adventure.wearable(item, u32::MAX).is_none() => Some("It is not for your class".to_owned()),
            Some(gear) => (gear.level > hero.progress.level).then(|| format!("It needs level {}", gear.level)),
        };
        let amount = if hero.is_wearing(item) { "in use".to_owned() } else { format!("×{count}") };
        Row { amount, refusal, ..item_row(item, hero, Choice::Wear(item.name.clone())) }
    });
    let class = rules.catalog.class(&hero.progress.class);
    let ammo =
        if class.ammo.is_empty() { String::new() } else { format!(" and {} {}", hero.bag.arrows, class.ammo_name()) };
    Contents {
        title: "Bag".to_owned(),
        portrait: None,
        text: format!("{} coins{ammo}. Choose a weapon or armour to use it.", hero.bag.coins),
        rows: rows.chain([Row::new("Close", Choice::Open(None))]).collect(),
    }
}

pub(super) fn character(hero: Adventurer, rules: &Rules) -> Contents {
    let (progress, growth) = (hero.progress, &hero.adventure.growth);
    let (stat_points, skill_points) = (progress.stat_points(growth), progress.skill_points(growth));
    let no_points = || "You have no points for it. Each level brings more".to_owned();
    let auto = Row {
        amount: if progress.by_hand { "by hand" } else { "automatically" }.to_owned(),
        ..Row::new("Spend new points", Choice::SwitchAuto)
    };
    let main = growth.used_stats().max_by_key(|&stat| growth.auto[stat]);
    let stats = growth.used_stats().map(|stat| {
        let (accuracy, each) = match stat {
            Stat::Dex => (growth.accuracy_per_dex, None),
            Stat::Luk => (growth.accuracy_per_luk, None),
            Stat::Str => (0.0, Some((growth.hp_per_str, "HP"))),
            Stat::Int => (0.0, Some((growth.mp_per_int, "MP"))),
        };
        let uses = [
            (Some(stat) == main).then(|| "Most of your damage".to_owned()),
            (accuracy > 0.0).then(|| "Accuracy".to_owned()),
            each.filter(|(amount, _)| *amount > 0.0).map(|(amount, what)| format!("{amount} {what} a point")),
        ];
        Row {
            detail: Vec::from_iter(uses.into_iter().flatten()).join(". "),
            amount: progress.stat(stat, growth).to_string(),
            refusal: (stat_points == 0).then(no_points),
            ..Row::new(format!("{stat:?}").to_uppercase(), Choice::RaiseStat(stat))
        }
    });
    let skills = growth.skills.iter().filter_map(|(name, from)| {
        let skill = rules.catalog.skill(name)?;
        let (level, is_locked) = (progress.skill_level(skill), progress.level < *from);
        Some(Row {
            icon: Some(Icon::of_skill(skill)),
            detail: describe(skill, level.max(1)),
            amount: if is_locked { format!("at level {from}") } else { format!("{level} / {}", skill.max_level) },
            refusal: match progress.unmet_need(skill) {
                _ if is_locked => Some(format!("It needs level {from}")),
                _ if level == skill.max_level => Some("It is at its top".to_owned()),
                Some((other, level)) => Some(format!("It needs {} at {level}", title_of(other, ""))),
                None => (skill_points == 0).then(no_points),
            },
            ..Row::new(skill.title(), Choice::RaiseSkill(name.clone()))
        })
    });
    let worn = [Slot::Weapon, Slot::Armour].into_iter().filter_map(|slot| hero.worn(slot));
    let worn = worn.map(|(item, gear)| format!("{}, {}.   ", title_of(&item.name, &item.title), gear.describe()));
    let outfit = Some(Bonus::describe(|bonus| progress.bonus(bonus, progress.level))).filter(|it| !it.is_empty());
    let worn = String::from_iter(worn.chain(outfit.map(|gives| format!("Outfit: {gives}.   "))));
    Contents {
        title: format!("Level {} {}", progress.level, rules.catalog.class(&progress.class).title()),
        portrait: None,
        text: format!("{worn}Stat points: {stat_points}.   Skill points: {skill_points}."),
        rows: [auto].into_iter().chain(stats).chain(skills).collect(),
    }
}

/// What a skill does at this level.
pub(crate) fn describe(skill: &Skill, level: u32) -> String {
    let (percent, hits) = (skill.percent.at(level), skill.hits_at_level(level));
    let strength = if skill.formula.is_some_and(Formula::is_spell) {
        format!("spell power {percent}")
    } else {
        format!("{percent}% damage")
    };
    let what = match (&skill.buff, &skill.trigger, &skill.movement) {
        (Some(buff), Trigger::Passive, _) => buff.describe(level),
        (Some(buff), ..) => format!("{}, for {} s", buff.describe(level), buff.seconds.at(level)),
        (.., Some(Move::Teleport(distance))) => format!("With an arrow key, blinks {} px", distance.at(level)),
        (_, Trigger::After { chance, .. } | Trigger::PointBlank { chance }, _) => {
            format!("A {}% chance of {strength}", chance.at(level))
        }
        _ if hits == 0 => "A touch".to_owned(),
        _ if skill.heal == Some(Heal::Spell) => "Heals the party, and hurts the undead".to_owned(),
        _ if skill.targets > 1 => format!("Up to {} mobs, at {strength}", skill.targets),
        _ if hits > 1 => format!("{hits} hits of {strength}"),
        _ => format!("A hit of {strength}"),
    };
    let status = skill.status.as_ref().map(|status| match status {
        Status::Knockback { .. } => "Throws mobs back",
        Status::Kill { .. } => "May finish a weak mob",
        Status::Freeze { .. } => "Freezes",
        Status::Stun { .. } => "Stuns",
        Status::Poison { .. } => "Poisons",
        Status::Lower { .. } => "Weakens the mob",
    });
    let drain = if let Some(Heal::Drain(share)) = &skill.heal {
        Some(format!("Gives you {}% of it as HP", share.at(level)))
    } else {
        None
    };
    let costs = [(&skill.cost.mp, "MP"), (&skill.cost.hp, "HP")].into_iter().filter(|(cost, _)| cost.at(level) > 0.0);
    let costs = costs.map(|(cost, what)| format!("{} {what}", cost.at(level)));
    Vec::from_iter([what].into_iter().chain(status.map(str::to_owned)).chain(drain).chain(costs)).join(". ")
}
