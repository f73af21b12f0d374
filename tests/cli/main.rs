//! The `samara` command, as a user's script would run it. One binary, since each links Bevy.

mod art;
mod classes;
mod commands;
mod foreign_files;
mod game;
mod game_files;
mod hunts;
mod layers;
#[cfg(feature = "window")]
mod library;
mod lost_work;
mod mechanisms;
mod names;
mod packs;
#[cfg(all(feature = "window", target_os = "linux"))]
mod pixels;
mod projects;
mod quests;
mod real_maps;
mod released;
mod runs;
mod searches;
mod shipping;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(windows)]
mod windows;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.err);
        self
    }

    #[track_caller]
    fn fails(&self, code: i32, cause: &str) {
        assert!(
            self.code == code && self.err.contains(cause) && !self.err.contains("panicked"),
            "exit {}: {}",
            self.code,
            self.err
        );
    }
}

/// Words are split at spaces, and `_` in a word that starts with a digit stands for one.
fn command(folder: &Path, line: &str) -> Command {
    let words = line.split(' ').map(|word| {
        if word.starts_with(|c: char| c.is_ascii_digit()) { word.replace('_', " ") } else { word.to_owned() }
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_samara"));
    command
        .current_dir(folder)
        .args(words)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("SAMARA_CONFIG_DIR", folder);
    command
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

fn samara(folder: &Path, line: &str) -> Ran {
    finish(&mut command(folder, line))
}
