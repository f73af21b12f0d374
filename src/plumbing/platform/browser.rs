//! Calls into `web/page.js`.

use std::path::{Component, Path};

use super::Page;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./page.js")]
    extern "C" {
        pub fn project() -> Option<String>;
        #[wasm_bindgen(js_name = hasStudio)]
        pub fn has_studio() -> bool;
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn stamp(path: &str) -> Option<u32>;
        pub fn list(folder: &str) -> Vec<String>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn rename(from: &str, to: &str);
        pub fn remove(path: &str);
        #[wasm_bindgen(js_name = chooseFiles)]
        pub fn choose_files();
        #[wasm_bindgen(js_name = nextDropped)]
        pub fn next_dropped() -> Option<String>;
        #[wasm_bindgen(js_name = isFullScreen)]
        pub fn is_full_screen() -> Option<bool>;
        #[wasm_bindgen(js_name = setFullScreen)]
        pub fn set_full_screen(is_on: bool);
        pub fn report(tick: f64, has_unsaved_work: bool);
        pub fn fail(cause: &str);
    }
}

pub(super) struct Browser;

/// The page knows each file by one spelling.
fn key(path: &Path) -> String {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/")
}

impl Page for Browser {
    fn project(&self) -> Option<String> {
        js::project()
    }

    fn has_studio(&self) -> bool {
        js::has_studio()
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        js::read(&key(path))
    }

    fn stamp(&self, path: &Path) -> Option<u32> {
        js::stamp(&key(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        js::list(&key(folder))
    }

    fn write(&self, path: &Path, bytes: &[u8]) {
        js::write(&key(path), bytes);
    }

    fn rename(&self, from: &Path, to: &Path) {
        js::rename(&key(from), &key(to));
    }

    fn remove(&self, path: &Path) {
        js::remove(&key(path));
    }

    fn choose_files(&self) {
        js::choose_files();
    }

    fn next_dropped(&self) -> Option<String> {
        js::next_dropped()
    }

    fn is_full_screen(&self) -> Option<bool> {
        js::is_full_screen()
    }

    fn set_full_screen(&self, is_on: bool) {
        js::set_full_screen(is_on);
    }

    fn report(&self, tick: f64, has_unsaved_work: bool) {
        js::report(tick, has_unsaved_work);
    }

    fn fail(&self, cause: &str) {
        js::fail(cause);
    }
}
