mod damage;
mod dolls;
mod fights;
#[path = "../../../../tests/cli/game_files.rs"]
pub(crate) mod files;
mod oddities;
mod playing;
mod reading;
mod real;
mod real_play;

use files::{Container, Images};
use tempfile::TempDir;

use super::GameFiles;
use crate::play::level::MapSource;
use crate::play::sim::Start;

pub const TOWN: u32 = 100_000_000;
pub const FIELD: u32 = 100_010_000;
pub const CAVE: u32 = 20_000;

pub fn open(images: &Images, container: Container) -> (GameFiles, TempDir) {
    let folder = files::saved(images, container);
    (GameFiles::open(&folder.path().join("game")).unwrap(), folder)
}

pub fn start(game: &GameFiles, id: u32) -> Start {
    Start::new(MapSource::in_game(game, id).load().unwrap())
}
