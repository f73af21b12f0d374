//! Asks a web site for the first map's art, so that it arrives while the engine is starting.

use super::props;
use crate::data::art::{ArtFolder, LookName, Piece, Theme, Wanted};
use crate::data::project::Project;
use crate::play::sim::Start;

/// It is only a head start: whatever it misses is fetched when it is drawn.
pub(crate) fn ask_for_art(Start { level, tuning, .. }: &Start, project: Option<&Project>) {
    let folder = project.map(|project| ArtFolder::of_project(&project.folder)).unwrap_or_default();
    let Some(Piece::Theme(theme)) = folder.load(&Wanted::Theme(level.map.theme.clone())).piece else { return };
    let (rules, class) = (&tuning.rules, tuning.rules.class());
    let parts = Theme::GROUND.into_iter().chain(props::NAMES).filter_map(|name| theme.part(name));
    let mobs = level.map.mobs.iter().map(|mob| LookName::mob(&rules.catalog.mob_kind(&mob.kind).look));
    let looks = (parts.chain(theme.scenery()).chain(mobs))
        .chain(LookName::all_in(&level.map, level.source.folder(), &theme))
        .chain([LookName::player(class, class.stats.weapon)]);
    #[expect(clippy::mutable_key_type, reason = "a game is hashed by its folder, and not by its caches")]
    let looks = std::collections::HashSet::<_>::from_iter(looks);
    looks.into_iter().for_each(|look| _ = folder.load(&Wanted::Look(look)));
}
