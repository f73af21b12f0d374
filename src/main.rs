//! The `samara` command.

fn main() -> std::process::ExitCode {
    samara::run_command_line()
}
