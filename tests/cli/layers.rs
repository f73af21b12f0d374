//! The folders of `src/` use each other in one direction.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each may use only those before it. `docs/development.md` says what each is for.
const LAYERS: [&str; 25] = [
    "platform",
    "error",
    "console",
    "names",
    "files",
    "tuning",
    "map",
    "formats",
    "project",
    "physics",
    "adventure",
    "damage",
    "game",
    "art",
    "combat",
    "level",
    "progression",
    "sim",
    "analysis",
    "session",
    "controls",
    "view",
    "studio",
    "app",
    "cli",
];

/// The top-level modules that `source` names. `depth` is how many `super`s lead from it to the crate's root.
fn modules_used(source: &str, depth: usize) -> BTreeSet<&'static str> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let mut used = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let is_not_in_word = |c: char| !c.is_alphanumeric() && c != '_';
        let words: Vec<&str> = match path.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(is_not_in_word).collect(),
            None => path.split(is_not_in_word).take(1).collect(),
        };
        used.extend(LAYERS.into_iter().filter(|layer| words.contains(layer)));
    }
    used
}

#[test]
fn every_way_of_naming_a_folder_is_seen() {
    let source = "use crate::{sim, view::Screen};\n// crate::app\nfn f() { crate::cli::run(); super::super::map::g(); super::level() }";
    assert_eq!(modules_used(source, 2), BTreeSet::from(["cli", "map", "sim", "view"]));
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let file = entry.path().strip_prefix(&root).unwrap().with_extension("");
        let modules: Vec<&str> = file.iter().map(|name| name.to_str().unwrap()).filter(|name| *name != "mod").collect();
        // Tests may play the whole game to check one part of it.
        if ["lib", "main", "testing"].contains(&modules[0]) || modules.iter().any(|name| name.ends_with("tests")) {
            continue;
        }
        let own =
            LAYERS.iter().position(|layer| *layer == modules[0]).unwrap_or_else(|| panic!("add {file:?} to LAYERS"));
        let used = modules_used(&fs::read_to_string(entry.path()).unwrap(), modules.len());
        faults.extend(
            LAYERS[own + 1..]
                .iter()
                .filter(|layer| used.contains(*layer))
                .map(|layer| format!("{file:?} uses {layer}")),
        );
        seen.insert(own);
    }
    assert!(faults.is_empty() && seen.len() == LAYERS.len(), "{faults:#?}");
}
