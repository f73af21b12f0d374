//! The `samara` command.

#![cfg_attr(feature = "window", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    samara::run_command_line()
}
