//! What a game is made of, as files and as plain data: maps, skills, mobs, quests, tunings and art, and other
//! people's formats for them. Nothing here spawns an entity.

pub(crate) mod adventure;
pub(crate) mod art;
pub(crate) mod catalog;
pub(crate) mod formats;
pub(crate) mod game_files;
pub(crate) mod map;
mod new_game;
pub(crate) mod project;
pub(crate) mod tuning;
