//! `samara.com`, which a Windows terminal runs in preference to `samara.exe`.
//!
//! A terminal does not wait for a program that has no console, and so misses its exit code. This one waits.

use std::process::{Command, exit};

fn main() -> std::io::Result<()> {
    let program = std::env::current_exe()?.with_extension("exe");
    exit(Command::new(program).args(std::env::args_os().skip(1)).status()?.code().unwrap_or(1))
}
