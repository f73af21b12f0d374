//! The player's own settings, kept between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bevy::prelude::*;
use bevy::window::WindowMode;
use serde::{Deserialize, Serialize};

use super::{Action, Binding};
use crate::data::project::ID_PREFIX;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{self, Version, is_default};
use crate::plumbing::files::{MEGABYTE, is_file, read_text, resolved, set_aside, write_atomically};
use crate::plumbing::platform::{KEPT, PAGE};
use crate::window::session::{ErrorSource, Notices};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: Version,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
    pub hints: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub full_screen: bool,
    pub last_tuning: Option<PathBuf>,
    /// Newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recent_projects: Vec<PathBuf>,
    /// For each class, what it last wore of the game's own equipment.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub outfits: BTreeMap<String, Vec<u32>>,
    /// Only those that differ from the defaults.
    pub bindings: BTreeMap<Action, Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            volume: 0.7,
            muted: false,
            hints: true,
            full_screen: false,
            last_tuning: None,
            recent_projects: Vec::new(),
            outfits: BTreeMap::new(),
            bindings: BTreeMap::new(),
        }
    }
}

/// Where settings and rescued tunings live.
pub(crate) fn config_folder() -> PathBuf {
    if PAGE.is_some() {
        return KEPT.into();
    }
    let own = || dirs::config_dir().unwrap_or_else(std::env::temp_dir).join("samara");
    let folder = std::env::var_os("SAMARA_CONFIG_DIR").map_or_else(own, PathBuf::from);
    SHIPPED_GAME.get().map_or(folder.clone(), |id| folder.join("games").join(format!("{ID_PREFIX}{id}")))
}

static SHIPPED_GAME: OnceLock<String> = OnceLock::new();

/// A shipped game has settings and saves of its own, apart from Samara's and from other games'.
pub(crate) fn keep_files_apart(project_id: &str) {
    _ = SHIPPED_GAME.set(project_id.to_owned());
}

fn settings_file() -> PathBuf {
    config_folder().join("settings.ron")
}

/// Loads the settings and the keyboard's layout at the start, and saves the settings whenever they change.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, load_settings).add_systems(Update, (save_settings, fill_screen));
    #[cfg(target_os = "linux")]
    app.add_systems(Startup, super::key_names::read_layout);
}

/// The settings as their file has them.
#[derive(Resource)]
struct SavedSettings(Settings);

fn load_settings(mut commands: Commands, mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    match Settings::load(&settings_file()) {
        Ok(saved) => *settings = saved,
        Err(error) => notices.error(ErrorSource::Other, &error),
    }
    commands.insert_resource(SavedSettings(settings.clone()));
}

fn fill_screen(mut settings: ResMut<Settings>, mut window: Single<&mut Window>, mut was_full: Local<bool>) {
    // A browser leaves full screen by itself, and may refuse it, so there the setting follows the page.
    if let Some(page) = PAGE {
        if settings.full_screen != *was_full {
            page.set_full_screen(settings.full_screen);
        }
        *was_full = page.is_full_screen() == Some(true);
        settings.reborrow().map_unchanged(|settings| &mut settings.full_screen).set_if_neq(*was_full);
        return;
    }
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn save_settings(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut saved: ResMut<SavedSettings>,
    mut notices: ResMut<Notices>,
) {
    // Not on every frame of a drag of the volume.
    if saved.0 != *settings && !mouse.pressed(MouseButton::Left) {
        let before = std::mem::replace(&mut saved.0, settings.clone());
        if let Err(error) = settings.save_changes(&before, &settings_file()) {
            notices.error(ErrorSource::Other, &error);
        }
    }
}

impl Settings {
    /// The defaults, if there is no such file yet.
    pub fn load(path: &Path) -> Result<Self> {
        if !path.exists() && !is_file(path) {
            return Ok(Self::default());
        }
        let settings: Self = ron::parse(&read_text(path, MEGABYTE)?).map_err(|error| error.in_file(path))?;
        if !(0.0..=1.0).contains(&settings.volume) {
            return Err(Error::new("`volume` must be from 0 to 1").in_file(path));
        }
        Ok(settings)
    }

    /// Saves only what differs from `before`, since another window may have changed the rest.
    pub fn save_changes(&self, before: &Self, path: &Path) -> Result<()> {
        let stored = Self::load(path).ok().filter(|_| is_file(path));
        let Some(stored) = stored.filter(|stored| stored != before) else { return self.save(path) };
        let mut joined = ron::merged(&before.savable(), &self.savable(), &stored)?;
        joined.bindings = stored.bindings.clone();
        for action in Action::all().filter(|action| self.binding(*action) != before.binding(*action)) {
            joined.rebind(action, self.binding(action));
        }
        joined.save(path)
    }

    fn savable(&self) -> Self {
        Self { last_tuning: self.last_tuning.clone().filter(|path| path.to_str().is_some()), ..self.clone() }
    }

    /// A file that cannot be read is set aside, not overwritten.
    pub fn save(&self, path: &Path) -> Result<()> {
        if Self::load(path).is_err() {
            set_aside(path, "broken")?;
        }
        write_atomically(path, (ron::write(&self.savable(), 2) + "\n").as_bytes())
    }

    pub fn note_project(&mut self, folder: &Path) {
        let folder = resolved(folder);
        self.recent_projects.retain(|recent| *recent != folder);
        self.recent_projects.splice(..0, folder.to_str().map(PathBuf::from));
        self.recent_projects.truncate(8);
    }

    pub fn binding(&self, action: Action) -> Binding {
        self.bindings.get(&action).copied().unwrap_or_else(|| {
            let usual = action.default_binding();
            // Settings from before an action existed may give its key to another.
            let is_taken = self.bindings.values().any(|other| other.key == usual.key);
            Binding { key: usual.key.filter(|_| !is_taken || !action.is_new() || action == Action::GameArt), ..usual }
        })
    }

    /// Whether no action has this key.
    pub fn is_free(&self, key: KeyCode) -> bool {
        Action::all().all(|action| self.binding(action).key != Some(key))
    }

    /// Those of the classic client, which some desktops take for themselves.
    pub fn use_classic_keys(&mut self) {
        for (action, key) in [
            (Action::Jump, KeyCode::AltLeft),
            (Action::Attack, KeyCode::ControlLeft),
            (Action::HpPotion, KeyCode::Delete),
            (Action::MpPotion, KeyCode::End),
        ] {
            self.rebind(action, Binding { key: Some(key), button: None });
        }
    }

    /// Gives `action` the key or button in `new`. Whichever action had it gets the old one, so
    /// that none is ever left without.
    pub fn rebind(&mut self, action: Action, new: Binding) {
        let old = self.binding(action);
        for (other, mut binding) in Vec::from_iter(Action::all().map(|other| (other, self.binding(other)))) {
            if other == action {
                binding = Binding { key: new.key.or(old.key), button: new.button.or(old.button) };
            } else if new.key.is_some() && binding.key == new.key {
                binding.key = old.key;
            } else if new.button.is_some() && binding.button == new.button {
                binding.button = old.button;
            }
            self.bindings.insert(other, binding);
        }
        self.bindings.retain(|action, binding| *binding != action.default_binding());
    }
}
