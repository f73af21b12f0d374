//! Rebuilds when an embedded asset changes, gives a Windows program its icon, and marks tests as skipped when what
//! they need is missing.

fn main() {
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        // A shipped game is this same program, so it must not be called Samara inside.
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("dist/samara.ico").set("FileDescription", "").set("ProductName", "");
        println!("cargo::rerun-if-changed=dist/samara.ico");
        if let Err(cause) = resource.compile() {
            println!("cargo::warning=the program will have no icon: {cause}");
        }
    }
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
