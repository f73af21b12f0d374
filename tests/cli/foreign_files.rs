//! Other programs' files mean here what they mean there.

use std::fs;

use super::art::picture;
use super::samara;

#[test]
fn a_strict_check_fails_on_a_misspelt_tag_and_on_a_hidden_layer() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, characters) = (folder.path(), folder.path().join("game/art/characters"));
    samara(folder, "new game").ok();
    picture(&characters.join("player.png"), (8, 8), &[[9; 3]]);
    let sheet =
        r#"{"frames": [{"frame": {"w": 8, "h": 8}}], "meta": {"frameTags": [{"name": "idel", "from": 0, "to": 0}]}}"#;
    fs::write(characters.join("player.json"), sheet).unwrap();
    samara(folder, "check game --strict").fails(1, "unknown animation `idel`; did you mean `idle`?");

    let layer = |more: &str| format!(r#"<layer {more} width="2" height="1"><data encoding="csv">1,1</data></layer>"#);
    let layers = layer(r#"name="ground""#) + &layer(r#"name="Old draft" visible="0""#);
    fs::write(folder.join("level.tmx"), format!("<map>{layers}</map>")).unwrap();
    samara(folder, "check level.tmx --strict").fails(1, "left out a hidden tile layer");
}
