//! Finds all that is missing, broken or likely a slip in the art of a map, or of a whole project.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::folder::ArtFile;
use super::look::OTHER_NAMES;
use super::wanted::Role;
use super::{ArtFolder, Kind, Look, LookName, Piece, TileGrid, Wanted};
use crate::data::catalog::Catalog;
use crate::data::game_files::GameFiles;
use crate::data::map::{ArtName, Map, Tilemap};
use crate::mechanics::damage::SkillIcon;
use crate::plumbing::error::{Error, printable, quoted, unknown};
use crate::plumbing::fields::Names;
use crate::plumbing::names;

#[derive(Default)]
pub(crate) struct ArtFindings {
    pub faults: Vec<Error>,
    /// Those of pictures that a map names by their paths.
    pub faults_of_files: Vec<Error>,
    pub doubts: Vec<Error>,
}

impl ArtFindings {
    /// Each is loaded once, and each thing is said once.
    fn add(&mut self, folder: &ArtFolder, wanted: impl IntoIterator<Item = Wanted>) {
        self.add_doubting(folder, wanted, |_, _| Vec::new());
    }

    /// `doubt` gives more doubts about each look.
    fn add_doubting(
        &mut self,
        folder: &ArtFolder,
        wanted: impl IntoIterator<Item = Wanted>,
        doubt: impl Fn(&LookName, &Look) -> Vec<Error>,
    ) {
        let (mut seen, mut said) = (HashSet::new(), HashSet::new());
        let mut is_new = |error: &Error| said.insert(error.to_string());
        for wanted in wanted.into_iter().filter(|it| seen.insert(it.clone())) {
            let mut loaded = folder.load(&wanted);
            if let (Wanted::Look(name), Some(Piece::Look(look)), []) = (&wanted, &loaded.piece, &loaded.faults[..]) {
                loaded.doubts.extend(doubt(name, look));
            }
            let is_file = matches!(wanted, Wanted::Look(LookName { file: Some(_), .. }));
            let faults = if is_file { &mut self.faults_of_files } else { &mut self.faults };
            faults.extend(loaded.faults.into_iter().filter(&mut is_new));
            self.doubts.extend(loaded.doubts.into_iter().filter(&mut is_new));
        }
    }

    /// The looks, icons and shots that the data names and that are not there, each with the entry that names it.
    pub fn of_data(folder: &ArtFolder, data: &Catalog) -> Vec<(Names, String, Error)> {
        let (npcs, items) = data.adventure.as_ref().map_or((&[][..], &[][..]), |it| (&it.npcs, &it.items));
        let own = data.beyond(&Catalog::built_in());
        let of_npcs = npcs.iter().map(|npc| (Names::Npc, &npc.name, LookName::mob(&npc.look)));
        let heroes = data.classes.iter().map(|it| (Names::Class, &it.name, LookName::player(it, it.stats.weapon)));
        let missing = of_npcs.chain(heroes).filter(|(.., look)| !folder.has(look));
        let mut faults = Vec::from_iter(
            missing.map(|(kind, name, look)| (kind, name.clone(), folder.not_found(Kind::Picture, &look.names[0]))),
        );
        let icons = items.iter().map(|item| (&item.name, item.icon()));
        let shots = own.mobs.iter().flat_map(|mob| {
            let attacks = mob.attacks.iter().chain(mob.phases.iter().flat_map(|phase| phase.attacks.iter().flatten()));
            attacks.filter_map(|attack| Some((&mob.name, attack.look()?.to_owned())))
        });
        let named = own
            .skills
            .iter()
            .filter_map(|it| if let SkillIcon::Named(icon) = &it.icon { Some((&it.name, icon.clone())) } else { None });
        let effects = own
            .skills
            .iter()
            .flat_map(|it| [&it.art.trail, &it.art.missile, &it.art.impact].map(|art| (&it.name, art.clone())));
        for (kind, field, sheet, uses) in [
            (Names::Skill, "its `icon`", "skills", Vec::from_iter(named)),
            (Names::Skill, "its `art`", "spells", effects.filter(|(_, art)| !art.is_empty()).collect()),
            (Names::Item, "its `icon`", "items", icons.collect()),
            (Names::Mob, "an attack's `look`", "shots", shots.collect()),
        ] {
            let loaded = (!uses.is_empty()).then(|| folder.load(&Wanted::Look(LookName::prop(sheet))).piece);
            let Some(Some(Piece::Look(look))) = loaded else { continue };
            for (name, art) in uses.into_iter().filter(|(_, art)| look.own_animation(art).is_none()) {
                let error = unknown("animation", &art, look.animations.iter().map(|animation| &animation.name));
                faults.push((kind, name.clone(), Error::new(format!("{field} must be in `props/{sheet}`: {error}"))));
            }
        }
        faults
    }

    /// What `map` names that is not there. What is in the project's `art/` is left to [`Self::of_folder`], to be read once for all maps.
    pub fn of_map(folder: &ArtFolder, map: &Map, map_folder: &Path, mob_looks: &[&ArtName]) -> Self {
        let mut findings = Self::default();
        let Some(Piece::Theme(theme)) = folder.load(&Wanted::Theme(map.theme.clone())).piece else { return findings };
        let tileset = |it: &Tilemap| LookName::picture(&it.tileset, map_folder, it.color_key);
        let looks = LookName::all_in(map, map_folder, &theme).chain(mob_looks.iter().map(|look| LookName::mob(look)));
        let music = map
            .music
            .iter()
            .map(|name| format!("music/{name}"))
            .filter(|name| !folder.own.find(Kind::Sound, name).is_some_and(ArtFile::is_readable));
        let theme = (*theme.name() != map.theme).then(|| Wanted::Theme(map.theme.clone()));
        findings.add(
            folder,
            theme
                .into_iter()
                .chain(music.map(Wanted::Sound))
                .chain(looks.filter(|name| !folder.has(name)).map(Wanted::Look)),
        );
        #[expect(clippy::mutable_key_type, reason = "a game is hashed by its folder, and not by its caches")]
        let mut tilesets = HashMap::new();
        for tilemap in &map.tilemaps {
            let loaded =
                tilesets.entry(Wanted::Look(tileset(tilemap))).or_insert_with_key(|wanted| folder.load(wanted));
            let Some(Piece::Look(look)) = &loaded.piece else { continue };
            let count = TileGrid::of(tilemap).columns_and_rows(look).element_product();
            let beyond = tilemap.rows.iter().flatten().flatten().find(|tile| tile.index >= count);
            findings.doubts.extend(beyond.map(|tile| {
                Error::new(format!(
                    "tile {} is not drawn: {} has {count} tiles, counted from 0",
                    tile.index,
                    quoted(&tilemap.tileset)
                ))
            }));
        }
        findings
    }

    /// All of the game's data that `map` needs and cannot have. Each of its pictures is read.
    pub fn of_game(game: &GameFiles, map: &Map) -> Vec<String> {
        let scenery = map.id_in_game().map(|id| game.scenery(id)).unwrap_or_default();
        let mobs: Vec<_> = map.mobs.iter().filter_map(|mob| Some(game.mob(mob.kind.parse().ok()?))).collect();
        let characters = mobs.iter().flatten().map(|mob| &mob.art).chain(scenery.npcs.iter().map(|npc| &npc.art));
        let looks = (scenery.pictures.iter().map(|picture| LookName::in_game(game, &picture.art)))
            .chain(characters.flatten().map(|path| LookName::character_in_game(game, path)));
        let mut findings = Self::default();
        findings.add(&ArtFolder::default(), looks.map(Wanted::Look));
        let faults = findings.faults.iter().chain(mobs.iter().filter_map(|mob| mob.as_ref().err()));
        scenery.missing.iter().cloned().chain(faults.map(Error::to_string)).collect()
    }

    /// Reads every file of a project's art. `data` says which animations the mobs' attacks play.
    pub fn of_folder(folder: &ArtFolder, data: &Catalog) -> Self {
        let mut findings = Self { faults: folder.faults.clone(), ..Self::default() };
        let mut wanted: Vec<Wanted> = folder.themes().into_iter().map(Wanted::Theme).collect();
        for (kind, files) in folder.own.by_name() {
            for file in files {
                findings.doubts.extend(doubt(folder, kind, file).map(|doubt| doubt.in_file(&file.path)));
                let role =
                    if names::key(&file.name).starts_with("characters/") { Role::Character } else { Role::Standing };
                match kind {
                    _ if !file.is_readable() || matches!(file.name.rsplit('/').next(), Some("style" | "theme")) => {}
                    Kind::Sound => wanted.push(Wanted::Sound(file.name.clone())),
                    _ => wanted.push(Wanted::Look(LookName {
                        names: vec![file.name.clone()],
                        role,
                        ..LookName::default()
                    })),
                }
            }
        }
        findings.add_doubting(folder, wanted, |name, look| unplayed(folder, name, look, data));
        findings
    }
}

/// A character's animations that nothing plays, since their names are likely misspelt.
fn unplayed(folder: &ArtFolder, name: &LookName, look: &Look, data: &Catalog) -> Vec<Error> {
    let file = [Kind::Description, Kind::Aseprite].into_iter().find_map(|kind| folder.own.find(kind, &name.names[0]));
    let Some(file) = file.filter(|_| name.role == Role::Character) else { return Vec::new() };
    let usual = OTHER_NAMES.iter().flat_map(|(usual, others)| others.iter().chain([usual]).copied());
    let of_phases = data.mobs.iter().flat_map(|mob| &mob.phases).flat_map(|phase| phase.attacks.iter().flatten());
    let of_attacks = data.mobs.iter().flat_map(|mob| &mob.attacks).chain(of_phases).map(|attack| &*attack.animation);
    let known: BTreeSet<&str> = usual.chain(of_attacks).collect();
    let unplayed = look.animations.iter().filter(|it| known.iter().all(|known| names::key(known) != it.key));
    unplayed.map(|it| unknown("animation", &it.name, &known).in_file(&file.path)).collect()
}

/// Why a file of the project's will not be used as its author expects.
fn doubt(folder: &ArtFolder, kind: Kind, file: &ArtFile) -> Option<Error> {
    let [own, built_in] = folder.trees();
    let used = own.find(kind, &file.name)?;
    let key = names::key(&file.name);
    let (first, last) = (key.split('/').next()?, key.rsplit('/').next()?);
    let is_out_of_place = kind == Kind::Picture
        && !["characters", "themes", "decor", "pictures", "tiles", "props", "standins"].contains(&first);
    if !file.is_readable() {
        Some(Error::new("is not used: pictures are PNG or JPEG, and sounds WAV, Ogg Vorbis or MP3"))
    } else if used.path != file.path {
        Some(Error::new(format!("is not used, since {} has the same name", printable(used.path.display()))))
    } else if kind == Kind::Sound && first == "sounds" && built_in.find(kind, &file.name).is_none() {
        let effects = built_in.under(kind, "sounds/").filter_map(|it| it.name.rsplit('/').next());
        Some(unknown("effect", last, effects))
    } else if is_out_of_place && (last == "player" || built_in.find(kind, &format!("characters/{last}")).is_some()) {
        Some(Error::new("is not a character: those are in `art/characters/`"))
    } else {
        None
    }
}
