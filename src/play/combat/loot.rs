//! What mobs drop. Loot is a body like any other, so it falls and bounces by the same physics.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Buffs, CombatConfig, CombatEvent, CombatRng, Health, Inventory, Item, Mana, Mob, PlayerId, by_id};
use crate::data::game_files::GameDrop;
use crate::data::game_files::items::is_ammo;
use crate::mechanics::damage::{Skills, Stats};
use crate::mechanics::physics::{Body, BodyEvent};

/// The sideways speed between one piece of loot and the next, so that they fan out.
const FAN_SPEED: f64 = 38.0;
/// A slower bounce would not show.
const MIN_BOUNCE: f64 = 70.0;
/// More would fan out too far to gather.
const MAX_DROPS: usize = 24;

/// Something that a mob dropped. Its entity has a [`Body`], and is despawned when an archer picks it up.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct Loot {
    pub(crate) serial: u64,
    item: Item,
    pub(crate) ticks_left: u32,
    /// The upward speed of its latest flight.
    bounce: f64,
    /// It cannot be picked up before it first lands, or it would never be seen.
    landed: bool,
}

impl Loot {
    /// What it gives.
    pub fn item(&self) -> Item {
        self.item.clone()
    }

    /// Throws it up from a mob's body. Each `place`, from 0, fans out farther.
    pub(crate) fn toss(item: Item, from: &Body, place: u32, config: &CombatConfig, rng: &mut CombatRng) -> impl Bundle {
        let combat = &config.rules.combat;
        let side = if place % 2 == 1 || place == 0 { 1.0 } else { -1.0 };
        let mut flight = Body::new(from.position());
        flight.group = from.group;
        flight.knock(DVec2::new(side * FAN_SPEED * f64::from(place.div_ceil(2)), -combat.loot_toss));
        let (serial, ticks_left) = (rng.next_serial(), config.movement.ticks(combat.loot_ms));
        let loot = Self { serial, item, ticks_left, bounce: combat.loot_toss, landed: false };
        (loot, flight, config.movement.clone())
    }
}

/// What one of the game's own tables gives this time.
pub(crate) fn roll_drops(table: &[GameDrop], rng: &mut CombatRng) -> Vec<Item> {
    let roll = |&GameDrop { item, chance, count: (least, most) }: &GameDrop| {
        let count = rng.other.chance(chance).then(|| rng.other.between(least, most).round() as u32)?;
        Some(match item {
            None => Item::Coins(count),
            Some(id) if is_ammo(id) => Item::Arrows(count),
            Some(id) => Item::Named(id.to_string()),
        })
    };
    table.iter().filter_map(roll).take(MAX_DROPS).collect()
}

pub(super) fn drop_from_mobs(
    mut commands: Commands,
    (mobs, heroes): (Query<(&Mob, &Body)>, Query<&Skills>),
    config: Res<CombatConfig>,
    mut rng: ResMut<CombatRng>,
    mut events: MessageWriter<CombatEvent>,
) {
    let combat = &config.rules.combat;
    let mut fallen: Vec<_> = mobs.iter().filter(|(mob, _)| mob.ticks_dead() == Some(0)).collect();
    fallen.sort_by_key(|(mob, _)| mob.id());
    for (mob, body) in fallen {
        events.write(CombatEvent::Defeated(mob.kind_name().to_owned()));
        let kind = mob.kind(&config.rules);
        if kind.exp() > 0 && (kind.exp.is_some() || config.rules.adventure().is_some()) {
            events.write(CombatEvent::Announce { at: body.position(), text: format!("+{} EXP", kind.exp()) });
        }
        let coins = (f64::from(kind.coins) * rng.other.between(0.7, 1.3)).round() as u32;
        let potion = if rng.other.chance(50.0) { Item::HpPotion } else { Item::MpPotion };
        let uses_ammo = heroes.iter().any(|skills| !config.rules.catalog.class(skills.class()).ammo.is_empty());
        let table = mob.of_game(&config.rules).and_then(|it| it.drops.as_ref()).filter(|_| combat.follow_game_data);
        let usual = [
            (coins > 0 && table.is_none()).then_some(Item::Coins(coins)),
            (rng.other.chance(combat.arrow_drop_chance) && uses_ammo).then_some(Item::Arrows(combat.arrow_drop)),
            (rng.other.chance(combat.potion_drop_chance) && table.is_none()).then_some(potion),
        ];
        let listed = table.map(|table| roll_drops(table, &mut rng)).unwrap_or_default();
        let listed = listed.into_iter().filter(|item| uses_ammo || !matches!(item, Item::Arrows(_)));
        for (item, place) in usual.into_iter().flatten().chain(listed).zip(0..) {
            commands.spawn(Loot::toss(item, body, place, &config, &mut rng));
        }
    }
}

pub(super) fn bounce_and_collect(
    mut commands: Commands,
    mut loot: Query<(Entity, &mut Loot, &mut Body)>,
    mut archers: Query<(&PlayerId, (&mut Health, &mut Mana, &mut Inventory, (&Stats, &Buffs), &Body)), Without<Loot>>,
    config: Res<CombatConfig>,
    mut events: MessageWriter<CombatEvent>,
) {
    let (combat, mut archers) = (&config.rules.combat, by_id(&mut archers));
    let mut lying: Vec<_> = loot.iter_mut().collect();
    lying.sort_by_key(|(_, loot, _)| loot.serial);
    for (entity, mut loot, mut body) in lying {
        if body.did(BodyEvent::Land) {
            loot.landed = true;
            loot.bounce *= combat.loot_bounce;
            if loot.bounce > MIN_BOUNCE {
                body.knock(DVec2::new(0.0, -loot.bounce));
            }
        }
        loot.ticks_left = loot.ticks_left.saturating_sub(1);
        let at = body.position();
        let finder = archers.iter_mut().find(|(_, (health, .., body))| {
            loot.landed && !health.is_knocked_out() && body.position().distance(at) <= combat.pickup_reach
        });
        if let Some((id, (health, mana, inventory, (stats, buffs), _))) = finder {
            match loot.item {
                Item::Coins(coins) => inventory.coins = inventory.coins.saturating_add(coins),
                Item::Arrows(arrows) => inventory.arrows = inventory.arrows.saturating_add(arrows),
                Item::HpPotion => health.restore(combat.potion_share, &buffs.raise(stats)),
                Item::MpPotion => mana.restore(combat.potion_share, &buffs.raise(stats)),
                // The adventure knows what it is, and takes it from the message.
                Item::Named(_) => {}
            }
            events.write(CombatEvent::PickedUp { by: *id, at, item: loot.item() });
            commands.entity(entity).despawn();
        } else if loot.ticks_left == 0 || body.did(BodyEvent::Respawn) {
            commands.entity(entity).despawn();
        }
    }
}
