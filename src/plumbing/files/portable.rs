//! Names that a file can have on every system.

use std::path::Path;

const MAX_LETTERS: usize = 60;

/// Whether Windows takes the name for a device, in any folder and with any ending.
fn is_reserved(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let is_port = |kind: &str| stem.strip_prefix(kind).is_some_and(|it| matches!(it.as_bytes(), [b'1'..=b'9']));
    ["CON", "PRN", "AUX", "NUL"].contains(&stem) || is_port("COM") || is_port("LPT")
}

/// A pack from another system may still hold a file of such a name.
pub(super) fn is_device(path: &Path) -> bool {
    cfg!(windows) && is_reserved(path)
}

/// As near to `text` as a file's name can be.
pub(crate) fn portable_name(text: &str) -> String {
    let is_banned = |letter: char| letter.is_control() || r#"<>:"/\|?*"#.contains(letter);
    let words = text.split(|letter: char| is_banned(letter) || letter.is_whitespace()).filter(|it| !it.is_empty());
    let name = String::from_iter(Vec::from_iter(words).join(" ").chars().take(MAX_LETTERS));
    match name.trim_matches([' ', '.']) {
        "" => "Game".to_owned(),
        name if is_reserved(name.as_ref()) => format!("The {name}"),
        name => name.to_owned(),
    }
}

#[test]
fn a_name_keeps_its_alphabet_and_loses_what_a_system_forbids() {
    let names = ["등불: Part 2?", "../..", "con", "Com1.5", "Console", "a\\b\n"].map(portable_name);
    assert_eq!(names, ["등불 Part 2", "Game", "The con", "The Com1.5", "Console", "a b"]);
}
