//! Finds all that is missing or broken in the art of a map, or of a whole project.

use std::collections::HashSet;
use std::path::Path;

use super::{ArtFolder, Kind, LookName, Piece, Wanted};
use crate::error::Error;
use crate::map::{ArtName, Map};

fn faults_of(folder: &ArtFolder, wanted: impl IntoIterator<Item = Wanted>) -> Vec<Error> {
    let mut seen = HashSet::new();
    let faults = wanted.into_iter().filter(|it| seen.insert(it.clone())).flat_map(|it| folder.load(&it).faults);
    let mut said = HashSet::new();
    faults.filter(|fault| said.insert(fault.to_string())).collect()
}

/// Whether it has a file, which `faults_of_folder` reads once for all maps.
fn is_listed(folder: &ArtFolder, name: &LookName) -> bool {
    let kinds = [Kind::Picture, Kind::Description, Kind::Aseprite];
    name.names
        .iter()
        .any(|name| folder.trees().iter().any(|tree| kinds.iter().any(|&kind| tree.find(kind, name).is_some())))
}

/// What `map` names that is not there, and what is wrong with the pictures that it names by their paths.
pub(crate) fn faults_of_map(
    folder: &ArtFolder,
    map: &Map,
    map_folder: &Path,
    mob_looks: &[&ArtName],
) -> [Vec<Error>; 2] {
    let Some(Piece::Theme(theme)) = folder.load(&Wanted::Theme(map.theme.clone())).piece else {
        return Default::default();
    };
    let pictures = (map.pictures.iter().map(|it| (&it.art, it.color_key)))
        .chain(map.tilemaps.iter().map(|it| (&it.tileset, it.color_key)))
        .map(|(name, color_key)| LookName::picture(name, map_folder, color_key));
    let looks =
        map.decor.iter().map(|decor| theme.decor(&decor.kind)).chain(mob_looks.iter().map(|look| LookName::mob(look)));
    let (files, names): (Vec<LookName>, Vec<LookName>) =
        pictures.chain(looks).filter(|name| !is_listed(folder, name)).partition(|name| name.file.is_some());
    let music = map
        .music
        .iter()
        .map(|name| format!("music/{name}"))
        .filter(|name| folder.own.find(Kind::Sound, name).is_none());
    let theme = (!folder.themes().contains(&map.theme)).then(|| Wanted::Theme(map.theme.clone()));
    [
        faults_of(folder, theme.into_iter().chain(music.map(Wanted::Sound)).chain(names.into_iter().map(Wanted::Look))),
        faults_of(folder, files.into_iter().map(Wanted::Look)),
    ]
}

/// Reads every file of a project's art.
pub(crate) fn faults_of_folder(folder: &ArtFolder) -> Vec<Error> {
    let mut wanted: Vec<Wanted> = folder.own_names(Kind::Sound, "").into_iter().map(Wanted::Sound).collect();
    let is_of_a_look = |name: &String| !matches!(name.rsplit('/').next(), Some("style" | "theme"));
    let looks =
        [Kind::Picture, Kind::Description, Kind::Aseprite].into_iter().flat_map(|kind| folder.own_names(kind, ""));
    wanted.extend(
        looks.filter(is_of_a_look).map(|name| Wanted::Look(LookName { names: vec![name], ..LookName::default() })),
    );
    for name in folder.themes() {
        if let Some(Piece::Theme(theme)) = folder.load(&Wanted::Theme(name.clone())).piece {
            let scattered =
                [&theme.plants, &theme.wild, &theme.town].into_iter().flatten().map(|kind| theme.decor(kind));
            let pictures = theme.backdrop.iter().map(|layer| theme.backdrop_picture(layer)).chain(scattered);
            wanted.extend(pictures.filter(|name| !is_listed(folder, name)).map(Wanted::Look));
        }
        wanted.push(Wanted::Theme(name));
    }
    [folder.faults.clone(), faults_of(folder, wanted)].concat()
}
