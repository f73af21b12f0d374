//! Fuzzes the reading of the game's own data. `docs/development.md` has the command.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    samara::read_as_game_data(bytes);
});
