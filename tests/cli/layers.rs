//! The folders of `src/` use each other in one direction.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each may use only those before it. `docs/development.md` says what each is for.
const LAYERS: &[&str] = &[
    "plumbing::platform",
    "plumbing::error",
    "plumbing::console",
    "plumbing::names",
    "plumbing::name_list",
    "plumbing::files",
    "plumbing::number",
    "plumbing::constants",
    "plumbing::fields",
    "plumbing::snapshot",
    "mechanics::physics",
    "mechanics::damage",
    "data::map",
    "data::formats",
    "data::project",
    "data::adventure",
    "data::catalog",
    "data::tuning",
    "data::new_game",
    "data::game_files",
    "data::art",
    "play::combat",
    "play::level",
    "play::progression",
    "play::sim",
    "analysis",
    "window::session",
    "window::controls",
    "window::view",
    "window::studio",
    "window::app",
    "cli",
];

/// The layers that `source` names, by a path from the crate's root or through `super`. It is the module at `path`.
fn layers_used(source: &str, path: &[&str]) -> BTreeSet<&'static str> {
    let mut code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    for depth in 0..path.len().min(2) {
        let absolute: String = ["crate"].iter().chain(&path[..depth]).map(|name| format!("{name}::")).collect();
        code = code.replace(&"super::".repeat(path.len() - depth), &absolute);
    }
    let is_not_in_word = |c: char| !c.is_alphanumeric() && c != '_';
    let is_used = |layer: &&str| {
        let (group, name) = layer
            .rsplit_once("::")
            .map_or(("crate::".to_owned(), *layer), |(group, name)| (format!("crate::{group}::"), name));
        code.split(&group).skip(1).any(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split(';').next().unwrap().split(is_not_in_word).any(|word| word == name),
            None => rest.split(is_not_in_word).next() == Some(name),
        })
    };
    LAYERS.iter().copied().filter(is_used).collect()
}

#[test]
fn every_way_of_naming_a_folder_is_seen() {
    let source = "use crate::play::{sim, level::Level};\n// crate::window::app\n\
        fn f() { crate::cli::run(); super::super::map::g(); super::super::super::analysis::h(); super::tuning() }";
    let expected = ["analysis", "cli", "data::map", "play::level", "play::sim"];
    assert_eq!(layers_used(source, &["data", "art", "sheet"]), expected.into());
}

#[test]
fn each_folder_uses_only_those_before_it_and_the_mechanics_stand_alone() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let file = entry.path().strip_prefix(&root).unwrap().with_extension("");
        let modules: Vec<&str> = file.iter().map(|name| name.to_str().unwrap()).filter(|name| *name != "mod").collect();
        let module = modules.join("::") + "::";
        let is_group = LAYERS.iter().any(|layer| layer.starts_with(&module));
        // Tests may play the whole game to check one part of it.
        if is_group
            || ["lib", "main", "testing"].contains(&modules[0])
            || modules.iter().any(|it| it.ends_with("tests"))
        {
            continue;
        }
        let own = LAYERS.iter().position(|layer| module.starts_with(&format!("{layer}::")));
        let own = own.unwrap_or_else(|| panic!("add {file:?} to LAYERS"));
        let source = fs::read_to_string(entry.path()).unwrap();
        let used = layers_used(source.split("#[cfg(test)]\nmod tests {").next().unwrap(), &modules);
        let is_barred = |layer: &&&str| {
            LAYERS[own + 1..].contains(layer) || (LAYERS[own], **layer) == ("mechanics::damage", "mechanics::physics")
        };
        faults.extend(used.iter().filter(is_barred).map(|layer| format!("{file:?} uses {layer}")));
        seen.insert(own);
    }
    assert!(faults.is_empty() && seen.len() == LAYERS.len(), "{faults:#?}");
}
