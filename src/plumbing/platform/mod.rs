//! All that differs between a desktop and a browser, where there is no disk, no terminal and only one thread.
//!
//! The rest of the code asks [`PAGE`], so both versions are compiled and linted on either platform.

mod background;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(windows)]
mod windows;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::task::Waker;
use std::time::{Duration, SystemTime};

use bevy::app::PluginGroupBuilder;

pub(crate) use background::{Background, finish, pause};

/// The web page that the game runs in. None on a desktop.
pub(crate) const PAGE: Option<&dyn Page> = cfg_select! {
    target_arch = "wasm32" => Some(&browser::Browser),
    _ => None,
};

/// What the place that the game runs in can do. Menus and panels ask this, and not which place it is.
pub(crate) struct Host {
    /// Files can be picked from folders. Otherwise they are dropped and downloaded, and projects live in [`PROJECTS`].
    pub has_disk: bool,
    pub can_quit: bool,
}

pub(crate) const HOST: Host = Host { has_disk: PAGE.is_none(), can_quit: PAGE.is_none() };

/// What a page does in place of the operating system. Its other half is `web/page.js`.
pub(crate) trait Page: Sync {
    /// The pack that the page was built with.
    fn project(&self) -> Option<String>;
    fn has_studio(&self) -> bool;
    /// The one among [`PROJECTS`] that was open before a reload.
    fn last_project(&self) -> Option<String>;
    fn set_last_project(&self, folder: Option<&Path>);
    /// Since 1970.
    fn now(&self) -> Duration;

    /// A file that came with the page, was dropped on it, or was written.
    fn read(&self, path: &Path) -> Option<Vec<u8>>;
    /// None if there is no such file. It changes when the file does.
    fn stamp(&self, path: &Path) -> Option<u32>;
    /// The files in `folder` and below it, each by the rest of its path.
    fn list(&self, folder: &Path) -> Vec<String>;
    /// A file in [`KEPT`] or [`PROJECTS`] lasts across a reload, and any other is downloaded. If the browser will not keep a file,
    /// it lasts for this visit, and the page tells the player.
    fn write(&self, path: &Path, bytes: &[u8]);
    fn rename(&self, from: &Path, to: &Path);
    fn remove(&self, path: &Path);
    /// A file that the site sends only when it is asked for. None until it has arrived.
    fn fetch(&self, name: &str) -> Option<Vec<u8>>;
    /// Whether any such file is on its way.
    fn is_fetching(&self) -> bool;
    fn wake_when_fetched(&self, waker: Waker);
    /// Asks for files, which then arrive as dropped ones do.
    fn choose_files(&self);
    /// Each drop has a folder of its own, so that it replaces nothing before it has been checked.
    fn next_dropped(&self) -> Option<String>;

    /// Each frame: where text is being typed, if anywhere.
    fn set_caret(&self, at: Option<[f32; 2]>);
    fn shows_touch_controls(&self) -> bool;
    /// What is written on this action's touch button, if that is showing.
    fn touch_label(&self, action: &str) -> Option<String>;
    /// Which key a touch control is to press for this action. Both go by their names in the settings.
    fn bind_touch_control(&self, action: &str, key: &str);

    /// None if the browser does not allow it.
    fn is_full_screen(&self) -> Option<bool>;
    fn set_full_screen(&self, is_on: bool);
    /// Each frame. The first takes the loading bar away.
    fn report(&self, tick: f64, has_unsaved_work: bool);
    /// Shows why the game cannot start.
    fn fail(&self, cause: &str);
}

/// A page's folder for settings and saves.
pub(crate) const KEPT: &str = "kept";
/// A page's folder for the projects that are made in it.
pub(crate) const PROJECTS: &str = "projects";
/// A page's folder for the dropped files that were sound.
pub(crate) const DROPPED: &str = "dropped";

/// Without the folders that a page keeps dropped files in, which mean nothing to whoever dropped them.
pub(crate) fn as_given(path: &Path) -> &Path {
    let checked = path.strip_prefix(DROPPED).ok();
    let unchecked = || path.file_name().filter(|_| path.starts_with("incoming")).map(Path::new);
    PAGE.and(checked.or_else(unchecked)).unwrap_or(path)
}

/// The time since 1970. In a page, the standard library's clock panics.
pub(crate) fn now() -> Duration {
    PAGE.map_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Page::now)
}

/// Lets the program print in the terminal that started it. Only Windows needs telling.
pub(crate) fn join_terminal() {
    #[cfg(windows)]
    windows::join_terminal();
}

/// After a double-click on Windows there is no terminal, so this opens a small window.
pub(crate) fn show_unheard_error(_text: &str) {
    #[cfg(windows)]
    windows::show_unheard_error(_text);
}

/// A flag that Ctrl-C, a request to terminate or the closing of the terminal sets, so that a command can end tidily.
/// A second Ctrl-C or request ends the process at once.
pub(crate) fn stop_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(not(target_arch = "wasm32"))]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // If this fails, the signal only keeps its usual effect.
        let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    // A terminal that closes may send this twice, so a second one must not end the process.
    #[cfg(unix)]
    if !is_under_nohup() {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, flag.clone());
    }
    flag
}

#[cfg(unix)]
fn is_under_nohup() -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only reads the present one.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

/// Leaves Ctrl-C to [`stop_flag`].
pub(crate) fn without_ctrl_c(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    cfg_select! {
        target_arch = "wasm32" => plugins,
        _ => plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
    }
}
