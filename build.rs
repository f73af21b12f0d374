//! Rebuilds when an embedded asset changes, and marks tests as skipped when what they need is missing.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    for (variable, flag) in [
        ("SAMARA_REAL_MAPS", "real_maps"),
        ("SAMARA_GAME_DATA", "game_data"),
        ("SAMARA_CAPTURES", "captures"),
        ("SAMARA_WINDOW_TESTS", "window_tests"),
    ] {
        println!("cargo::rerun-if-env-changed={variable}");
        println!("cargo::rustc-check-cfg=cfg({flag})");
        if std::env::var_os(variable).is_some_and(|value| !value.is_empty()) {
            println!("cargo::rustc-cfg={flag}");
        }
    }
}
