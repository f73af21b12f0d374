//! The sprites of an adventure's people, and of mobs' attacks with their warnings.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::actors::fitted;
use super::{Art, Depth, DrawTime, GameArt, MapView, redraw};
use crate::data::art::LookName;
use crate::mechanics::physics::Body;
use crate::play::combat::{CombatConfig, Mob, Shot};
use crate::play::level::{Flags, Lead, Level};

const NPC_HEIGHT: f64 = 62.0;

#[derive(Component, Default)]
pub(super) struct NpcSprite;

#[derive(Component, Default)]
pub(super) struct ShotSprite;

pub(super) fn draw_npcs(
    mut commands: Commands,
    (old, player): (Query<Entity, With<NpcSprite>>, Single<&Body, With<Lead>>),
    (config, level, draw_time, map_view): (Res<CombatConfig>, Res<Level>, Res<DrawTime>, Res<MapView>),
    (mut art, flags): (ResMut<Art>, Res<Flags>),
) {
    let map = level.source.name();
    let here = config
        .rules
        .adventure()
        .into_iter()
        .flat_map(|it| &it.npcs)
        .filter(|npc| npc.in_game.is_none() && npc.is_in(&map) && flags.allows(npc.condition()));
    let sprites = here.filter_map(|npc| {
        let (look, at) = (art.look(LookName::mob(&npc.look))?, npc.at.vector());
        let is_flipped = (player.position().x < at.x) != look.faces_left;
        let place = fitted(Depth::Props.place(map_view.snap(at), 9.9), &look, NPC_HEIGHT);
        Some((look.sprite(look.at_rest().looped(draw_time.seconds), is_flipped), place))
    });
    redraw(&mut commands, &old, Vec::from_iter(sprites));
}

pub(super) fn draw_shots(
    mut commands: Commands,
    (old, shots, mobs): (Query<Entity, With<ShotSprite>>, Query<&Shot>, Query<(&Mob, &Body)>),
    (config, draw_time): (Res<CombatConfig>, Res<DrawTime>),
    (mut art, game_art): (ResMut<Art>, Res<GameArt>),
) {
    let shots = Vec::from_iter(shots.iter().filter(|shot| game_art.of_shot(shot, &mut art).is_none()));
    let of_game = mobs.iter().filter_map(|(mob, _)| mob.of_game(&config.rules)).map(|mob| &mob.kind);
    let is_needed = config.rules.catalog.mobs.iter().chain(of_game).any(|kind| !kind.attacks.is_empty());
    let Some(sheet) = is_needed.then(|| art.prop("shots")).flatten() else {
        return old.iter().for_each(|entity| commands.entity(entity).despawn());
    };
    let sprite = |name: &str, at: DVec2, is_flipped: bool, depth: Depth| {
        (sheet.sprite(sheet.animation(name).looped(draw_time.seconds), is_flipped), depth.place(at, 9.9))
    };
    let flying = shots.iter().filter(|shot| shot.age >= 0 && !shot.look.is_empty());
    let flying = flying
        .map(|shot| sprite(&shot.look, shot.position(draw_time.fraction - 1.0), shot.step.x < 0.0, Depth::Arrows));
    let marks = shots.iter().filter_map(|shot| Some(sprite("mark", shot.mark?, false, Depth::Loot)));
    let winding_up = mobs.iter().filter(|(mob, _)| mob.attack(&config.rules).is_some_and(|(_, share)| share < 0.5));
    // The game's own mobs show it by their frames.
    let winding_up = winding_up.filter(|(mob, _)| !game_art.is_shown() || mob.of_game(&config.rules).is_none());
    let alerts = winding_up.map(|(mob, body)| {
        // Before its face, since damage numbers rise over its head.
        let (hitbox, scale) = (mob.hitbox(body, &config.rules), if mob.kind(&config.rules).boss { 2.2 } else { 1.2 });
        let at = DVec2::new(body.position().x + body.facing() * (hitbox.size().x / 2.0 + 10.0), hitbox.min.y - 4.0);
        let (sprite, place) = sprite("alert", at, false, Depth::Numbers);
        (sprite, place.with_scale(Vec3::new(scale, scale, 1.0)))
    });
    redraw(&mut commands, &old, flying.chain(marks).chain(alerts));
}

#[cfg(test)]
mod tests {
    use crate::data::adventure::KEY_WORDS;
    use crate::window::controls::Action;

    #[test]
    fn check_knows_just_the_keys_that_a_text_can_show() {
        assert_eq!(Vec::from_iter(Action::all().map(|action| action.label().to_lowercase())), KEY_WORDS);
    }
}
