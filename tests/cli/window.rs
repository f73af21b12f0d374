//! The real window, on a virtual display of its own.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::{command, finish};

/// Ends its process even if the test fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn display() -> (Running, String) {
    display_with(&[])
}

pub fn display_with(flags: &[&OsStr]) -> (Running, String) {
    let mut server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1280x720x24"])
        .args(flags)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut number = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
    (Running(server), format!(":{}", number.trim()))
}

pub fn xdotool(display: &str, words: &str) {
    let status =
        Command::new("timeout").args(["60", "xdotool"]).args(words.split(' ')).env("DISPLAY", display).status();
    assert!(status.unwrap().success());
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn thirty_quick_taps_are_thirty_presses() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    let xdotool = |words: &str| xdotool(&display, words);
    let mut game = Running(
        command(folder.path(), "play --size 800x600 --record run.txt")
            .env("DISPLAY", &display)
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    xdotool("search --sync --onlyvisible --name Samara windowfocus --sync");
    // A change of the hints is saved, which shows that the game has read every key before it.
    let round_trip = |hints: bool| {
        xdotool("key h");
        let is_saved = || {
            std::fs::read_to_string(folder.path().join("settings.ron"))
                .is_ok_and(|text| text.contains(&format!("hints: {hints}")))
        };
        assert!((0..1200).any(|_| is_saved() || {
            std::thread::sleep(Duration::from_millis(50));
            false
        }));
    };
    round_trip(false);
    xdotool(&format!("key --delay 70{}", " space".repeat(30)));
    // Taps that a slow frame bunched up still need their two ticks each.
    for hints in [true, false].repeat(15) {
        std::thread::sleep(Duration::from_millis(70));
        round_trip(hints);
    }
    assert!(
        Command::new("kill").arg(game.0.id().to_string()).status().unwrap().success()
            && game.0.wait().unwrap().success()
    );
    let script = std::fs::read_to_string(folder.path().join("run.txt")).unwrap();
    assert_eq!(script.lines().filter(|line| line.ends_with(" J")).count(), 30, "{script}");
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn the_window_opens_with_no_vulkan_driver() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    let mut game = command(folder.path(), "--screenshot a.png --size 800x600");
    game.env("DISPLAY", &display).env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none");
    finish(&mut game).ok();
    assert!(std::fs::metadata(folder.path().join("a.png")).unwrap().len() > 200_000);
    // The file is now an earlier screenshot, so only the driver is in the way.
    finish(game.env("WGPU_BACKEND", "vulkan")).fails(1, "mesa-vulkan-drivers");
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn a_replay_is_played_recorded_and_photographed() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("s.txt"), "@map hunting-field\n10 R J\n20 3\n").unwrap();
    finish(
        command(
            folder.path(),
            "--replay s.txt --record again.txt --screenshot a.png --ticks 30 --size 800x600 --studio level",
        )
        .env("DISPLAY", &display),
    )
    .ok();
    assert!(std::fs::read_to_string(folder.path().join("again.txt")).unwrap().ends_with("10 R J\n20 3\n"));
    let png = std::fs::read(folder.path().join("a.png")).unwrap();
    // A blank frame would compress to almost nothing.
    assert!(png[16..24] == [0, 0, 3, 32, 0, 0, 2, 88] && png.len() > 200_000, "{} bytes", png.len());
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn a_save_from_the_middle_survives_a_killed_process_and_a_restart() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    let (file, frozen) = (folder.path().join("saves/adventure.ron"), include_str!("../released/v2/save.ron"));
    std::fs::create_dir(folder.path().join("saves")).unwrap();
    std::fs::write(&file, frozen).unwrap();
    let saved = || std::fs::read_to_string(&file).unwrap();
    // The save was made at a portal, so Up goes back through it. Enter continues, and does nothing after that.
    for map in ["lilywood", "frost-pass"] {
        let mut game =
            Running(command(folder.path(), "play").env("DISPLAY", &display).stderr(Stdio::null()).spawn().unwrap());
        xdotool(&display, "search --sync --onlyvisible --name Samara windowfocus --sync");
        assert!((0..60).any(|_| {
            xdotool(&display, "key Return sleep 1 key Up sleep 3");
            saved().contains(&format!("map: \"{map}\""))
        }));
        game.0.kill().unwrap();
    }
    let kept = |text: &str| {
        Vec::from_iter(text.lines().filter(|line| line.contains("level") || line.contains("done")).map(str::to_owned))
    };
    assert_eq!(kept(&saved()), kept(frozen));
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn closing_the_terminal_ends_the_game_tidily() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    // Under `nohup`, the game would inherit an order to ignore the signal.
    let mut game = Command::new("env");
    game.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_samara"), "adventure", "--size", "640x360"]);
    game.args(["--record", "run.txt"]).current_dir(folder.path()).env_remove("WAYLAND_DISPLAY");
    game.env("SAMARA_CONFIG_DIR", folder.path()).env("DISPLAY", &display);
    let mut game = Running(game.stderr(Stdio::null()).spawn().unwrap());
    let has_begun = || folder.path().join("saves/adventure.ron").exists();
    assert!((0..1200).any(|_| has_begun() || {
        std::thread::sleep(Duration::from_millis(50));
        false
    }));
    // The kernel sends one, and the shell another.
    let id = game.0.id().to_string();
    assert!(Command::new("kill").args(["-HUP", &id, &id]).status().unwrap().success());
    assert!(game.0.wait().unwrap().success() && folder.path().join("run.txt").exists());
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn a_program_with_a_pack_beside_it_is_that_game_and_keeps_its_own_settings() {
    let ((_server, display), folder) = (display(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let here = folder.path();
    finish(&mut command(here, "pack adventure --out game.samara")).ok();
    std::fs::hard_link(env!("CARGO_BIN_EXE_samara"), here.join("Lantern")).unwrap();
    let mut program = Command::new(here.join("Lantern"));
    let _game =
        Running(program.env("DISPLAY", &display).env("SAMARA_CONFIG_DIR", here).stderr(Stdio::null()).spawn().unwrap());
    xdotool(&display, "search --sync --onlyvisible --name Last.Lantern windowfocus --sync");
    let files = || walkdir::WalkDir::new(here).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let settings = (0..240).find_map(|_| {
        xdotool(&display, "key m sleep 0.5");
        files().find(|file| file.ends_with("settings.ron"))
    });
    assert_eq!(settings.unwrap().ancestors().nth(2).unwrap(), here.join("games"));
}
