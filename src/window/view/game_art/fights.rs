//! The game's own art for a fight: skills, mobs' attacks, boxes and loot. Samara's stands in for whatever it lacks.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::hero::{Doll, stances_of};
use super::sprites::playing;
use super::{GameArt, MOBS, NPCS};
use crate::data::game_files::items::{self, coins_path, item_path};
use crate::data::game_files::{GameAttack, GameBox, skill_path};
use crate::data::map::Switch;
use crate::mechanics::damage::{Skills, Stats, Weapon};
use crate::mechanics::physics::Body;
use crate::play::combat::{Arrow, ArrowKind, Breakable, CombatConfig, Item, Mob, MobHit, Pose, Shot};
use crate::play::level::{Flags, Level};
use crate::window::view::art::{Art, ArtRevision, Sprites};
use crate::window::view::{Depth, DrawTime, MapView, redraw};

pub(in crate::window::view) const BASIC_EFFECTS: &str = "Effect/BasicEff.img";
/// An icon's origin is at the bottom left of a cell twice as wide as this.
const HALF_CELL: f64 = 16.0;

#[derive(Component, Default)]
pub(in crate::window::view) struct FightSprite;

impl GameArt {
    /// Those that play on whoever uses a skill, and whether each is behind.
    pub(in crate::window::view) fn skill_effects(&self, skill: u32, art: &mut Art) -> Vec<(Arc<Sprites>, bool)> {
        let own = self.shown().and_then(|game| game.skill_art(skill));
        let effects = own.iter().flat_map(|it| &it.effects);
        effects.filter_map(|(path, is_behind)| Some((self.look(art, path)?, *is_behind))).collect()
    }

    fn of_skill(&self, skill: u32, part: &str, art: &mut Art) -> Option<Arc<Sprites>> {
        self.look(art, &format!("{}/{part}", skill_path(Some(skill).filter(|id| *id > 0)?)))
    }

    pub(in crate::window::view) fn spark(&self, hit: &MobHit, art: &mut Art) -> Option<Arc<Sprites>> {
        let plain = if hit.critical { "mace2" } else { "mace1" };
        self.of_skill(hit.skill, "hit", art)
            .or_else(|| self.look(art, &format!("Character/Afterimage/hit.img/{plain}")))
    }

    pub(in crate::window::view) fn missile(&self, arrow: &Arrow, art: &mut Art) -> Option<Arc<Sprites>> {
        let ammo = if arrow.look == "star" { items::STARS } else { items::ARROWS };
        let is_ammo = matches!(arrow.kind(), ArrowKind::Arrow { .. });
        self.of_skill(arrow.skill, "ball", art).or_else(|| self.of_item(ammo, "bullet", art).filter(|_| is_ammo))
    }

    pub(in crate::window::view) fn of_item(&self, id: u32, part: &str, art: &mut Art) -> Option<Arc<Sprites>> {
        self.look(art, &format!("{}/{part}", item_path(id)?))
    }

    /// How an item looks on the ground, and how far from its place its origin goes.
    pub(in crate::window::view) fn loot(
        &self,
        item: &Item,
        are_stars: bool,
        art: &mut Art,
    ) -> Option<(Arc<Sprites>, DVec2)> {
        let mut icon = |id: u32| self.of_item(id, "info/iconRaw", art);
        let look = match item {
            Item::Coins(coins) => self.look(art, &coins_path(*coins)),
            Item::Arrows(_) => icon(if are_stars { items::STARS } else { items::ARROWS }),
            Item::HpPotion => icon(items::RED_POTION),
            Item::MpPotion => icon(items::BLUE_POTION),
            Item::Named(name) => icon(name.parse().ok()?),
        };
        Some((look?, DVec2::NEG_X * HALF_CELL))
    }

    /// `part` is `ball`, `hit`, `effect` or `areaWarning`.
    pub(in crate::window::view) fn of_attack(
        &self,
        attack: GameAttack,
        part: &str,
        art: &mut Art,
    ) -> Option<Arc<Sprites>> {
        let mob = self.shown()?.mob(attack.mob).ok()?;
        self.look(art, &format!("{}/attack{}/info/{part}", mob.art.as_ref()?, attack.number))
    }

    /// A shot's missile, or the warning of where it will hurt.
    pub(in crate::window::view) fn of_shot(&self, shot: &Shot, art: &mut Art) -> Option<Arc<Sprites>> {
        self.of_attack(shot.of_game?, if shot.mark.is_some() { "areaWarning" } else { "ball" }, art)
    }

    /// The box that `switch` stands for, as it looks after this many blows.
    pub(in crate::window::view) fn of_box(
        &self,
        switch: &Switch,
        blows: u32,
        art: &mut Art,
    ) -> Option<(&GameBox, Arc<Sprites>)> {
        let own = self.map.as_ref()?.box_at(switch.at)?;
        Some((own, self.look(art, own.art.get(blows as usize).or(own.art.last())?)?))
    }
}

/// What a fight will show must be ready when it comes.
pub(in crate::window::view) fn preload(
    (mut art, revision, game_art): (ResMut<Art>, Res<ArtRevision>, Res<GameArt>),
    (heroes, mobs, config): (Query<(Ref<Skills>, &Stats, Option<&Doll>)>, Query<&Mob>, Res<CombatConfig>),
) {
    let is_due =
        revision.is_changed() || game_art.is_changed() || heroes.iter().any(|(skills, ..)| skills.is_changed());
    let Some(map) = game_art.map.as_ref().filter(|_| is_due) else { return };
    let (rules, art) = (&config.rules, &mut *art);
    let mut paths = Vec::from_iter(map.boxes.iter().flat_map(|it| it.art.clone()));
    paths.extend(["LevelUp", "Teleport"].map(|name| format!("{BASIC_EFFECTS}/{name}")));
    paths.extend(["mace1", "mace2"].map(|name| format!("Character/Afterimage/hit.img/{name}")));
    paths.extend([0, 50, 100, 1000].map(coins_path));
    for (skills, stats, doll) in &heroes {
        let attacker = rules.attacker_with(stats, &skills);
        for id in rules.catalog.levelled().filter(|skill| attacker.level(skill) > 0).map(|skill| skill.id()) {
            game_art.skill_effects(id, art);
            ["ball", "hit"].into_iter().for_each(|part| _ = game_art.of_skill(id, part, art));
        }
        game_art.of_item(if stats.weapon == Weapon::Claw { items::STARS } else { items::ARROWS }, "bullet", art);
        let stances = [Pose::Swing, Pose::Stab].into_iter().flat_map(|pose| stances_of(stats.weapon, pose));
        let trails = doll.and_then(|doll| doll.weapon.as_ref()?.trails.as_ref());
        paths.extend(stances.filter_map(|stance| Some(format!("{}/{stance}", trails?))));
    }
    paths.iter().for_each(|path| _ = game_art.look(art, path));
    for attack in mobs.iter().flat_map(|mob| mob.game_attacks(rules)) {
        ["ball", "hit", "effect", "areaWarning"].into_iter().for_each(|part| _ = game_art.of_attack(attack, part, art));
    }
}

pub(in crate::window::view) fn draw(
    (mut commands, old): (Commands, Query<Entity, With<FightSprite>>),
    (mut art, game_art, config): (ResMut<Art>, Res<GameArt>, Res<CombatConfig>),
    (map_view, draw_time, level, flags): (Res<MapView>, Res<DrawTime>, Res<Level>, Res<Flags>),
    (mobs, shots, breakables): (Query<(&Mob, &Body)>, Query<&Shot>, Query<&Breakable>),
) {
    let (rules, mut sprites) = (&config.rules, Vec::new());
    let whole = level.map.switches.iter().enumerate().filter(|(place, _)| flags.board.set >> place & 1 == 0);
    for (place, switch) in whole.filter(|(_, it)| game_art.is_shown() && map_view.sees(it.at.vector(), 200.0)) {
        let blows = breakables.iter().find(|it| it.switch == place).map_or(0, |it| it.damage_taken);
        let Some((own, look)) = game_art.of_box(switch, blows, &mut art) else { continue };
        let mut at = Depth::Props.place(map_view.snap(switch.at.vector()), 7.0);
        at.translation.z = Depth::of_game_layer(own.layer, NPCS.midpoint(MOBS));
        sprites.push(playing(&look, look.at_rest(), draw_time.seconds, own.flip, at));
    }
    for (mob, body) in &mobs {
        let Some((attack, own)) = mob.game_attack(rules).zip(mob.of_game(rules)) else { continue };
        let Some(look) = game_art.of_attack(attack, "effect", &mut art) else { continue };
        let seconds = mob.attack_seconds(draw_time.tick_seconds) - own.effect_ms(attack) / 1000.0;
        if (0.0..look.at_rest().seconds()).contains(&seconds) {
            let at = Depth::Effects.place(map_view.snap(body.position()), 0.0);
            sprites.push(playing(&look, look.at_rest(), seconds, body.facing() > 0.0, at));
        }
    }
    for shot in &shots {
        let Some(look) = game_art.of_shot(shot, &mut art) else { continue };
        let at = Depth::Arrows.place(map_view.snap(shot.mark.unwrap_or(shot.position(draw_time.fraction - 1.0))), 9.9);
        // A warning ends as the blow does.
        let seconds = (f64::from(shot.age - shot.mark.map_or(0, |_| shot.ends)) + draw_time.fraction - 1.0)
            * draw_time.tick_seconds;
        sprites.push(playing(&look, look.at_rest(), seconds, shot.step.x > 0.0, at));
    }
    redraw(&mut commands, &old, sprites);
}
