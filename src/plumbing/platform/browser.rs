//! Calls into `web/page.js`.

use std::path::{Component, Path};
use std::task::Waker;
use std::time::Duration;

use wasm_bindgen::closure::Closure;

use super::Page;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./page.js")]
    extern "C" {
        pub fn project() -> Option<String>;
        #[wasm_bindgen(js_name = hasStudio)]
        pub fn has_studio() -> bool;
        #[wasm_bindgen(js_name = lastProject)]
        pub fn last_project() -> Option<String>;
        #[wasm_bindgen(js_name = setLastProject)]
        pub fn set_last_project(folder: Option<String>);
        pub fn now() -> f64;
        pub fn fetched(name: &str) -> Option<Vec<u8>>;
        #[wasm_bindgen(js_name = isFetching)]
        pub fn is_fetching() -> bool;
        #[wasm_bindgen(js_name = whenFetched)]
        pub fn when_fetched(call: JsValue);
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
        #[wasm_bindgen(js_name = setCaret)]
        pub fn set_caret(x: Option<f32>, y: Option<f32>);
        #[wasm_bindgen(js_name = showsTouchControls)]
        pub fn shows_touch_controls() -> bool;
        #[wasm_bindgen(js_name = touchLabel)]
        pub fn touch_label(action: &str) -> Option<String>;
        #[wasm_bindgen(js_name = bindTouchControl)]
        pub fn bind_touch_control(action: &str, key: &str);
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

    fn last_project(&self) -> Option<String> {
        js::last_project()
    }

    fn set_last_project(&self, folder: Option<&Path>) {
        js::set_last_project(folder.map(key));
    }

    fn now(&self) -> Duration {
        Duration::from_millis(js::now() as u64)
    }

    fn fetch(&self, name: &str) -> Option<Vec<u8>> {
        js::fetched(name)
    }

    fn is_fetching(&self) -> bool {
        js::is_fetching()
    }

    fn wake_when_fetched(&self, waker: Waker) {
        js::when_fetched(Closure::once_into_js(move || waker.wake()));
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

    fn set_caret(&self, at: Option<[f32; 2]>) {
        js::set_caret(at.map(|[x, _]| x), at.map(|[_, y]| y));
    }

    fn shows_touch_controls(&self) -> bool {
        js::shows_touch_controls()
    }

    fn touch_label(&self, action: &str) -> Option<String> {
        js::touch_label(action)
    }

    fn bind_touch_control(&self, action: &str, key: &str) {
        js::bind_touch_control(action, key);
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
