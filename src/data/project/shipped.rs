//! Samara's downloads, and the games that are shipped with them. `dist/build.py` makes a download.

use std::path::{Path, PathBuf};

use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::{
    FETCHED, MEGABYTE, check_pack, files_under, folder_of, is_file, is_folder, is_pack, read_bytes, read_text,
};

/// A program that finds this beside it is that game.
pub(crate) const PACK: &str = "game.samara";
pub(crate) const STUDIO_MARK: &str = "studio.txt";
pub(crate) const LICENCES: &str = "licences.txt";
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum System {
    Windows,
    Linux,
    Macos,
    Web,
}

impl System {
    pub const OWN: Self = cfg_select! {
        windows => Self::Windows,
        target_os = "macos" => Self::Macos,
        _ => Self::Linux,
    };

    pub fn title(self) -> &'static str {
        ["Windows", "Linux", "macOS", "Web"][self as usize]
    }

    /// As on the command line.
    pub fn word(self) -> String {
        self.title().to_lowercase()
    }

    /// What its download is called. Each of them has the web's engine.
    pub fn download_name(self) -> String {
        format!("samara-{VERSION}-{}.zip", if self == Self::Web { Self::OWN } else { self }.word())
    }

    fn runs(self, program: &[u8]) -> bool {
        let starts: &[&[u8]] = match self {
            Self::Windows => &[b"MZ"],
            Self::Linux => &[b"\x7fELF"],
            Self::Macos => &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
            Self::Web => &[],
        };
        starts.iter().any(|start| program.starts_with(start))
    }
}

/// The pack of the game that this program was shipped as, if it was.
#[cfg(feature = "window")]
pub(crate) fn own_game() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let folders = [
        Some(folder_of(&program).to_owned()),
        cfg!(target_os = "macos").then(|| program.with_file_name("../Resources")),
    ];
    folders.into_iter().flatten().map(|folder| folder.join(PACK)).find(|pack| pack.is_file())
}

/// A download, zipped or not, or just its program or its web site.
pub(crate) struct Download {
    path: PathBuf,
}

impl Download {
    /// With no `path`, it is the one that is running.
    pub fn open(path: Option<&Path>, system: System) -> Result<Self> {
        let Some(path) = path else {
            let own = std::env::current_exe().map(|path| Self { path }).ok();
            let is_fit = |own: &Self| match system {
                System::Web => own.site_folder().is_some(),
                _ => system == System::OWN && cfg!(feature = "window"),
            };
            let cause = format!("that needs Samara's download {}: name it with --with FILE", system.download_name());
            return own.filter(is_fit).ok_or_else(|| Error::new(cause));
        };
        let download = Self { path: path.to_owned() };
        if is_pack(path) {
            check_pack(path)?;
        } else if !path.exists() {
            return Err(download.fault("no such file"));
        }
        match read_text(&download.folder().join("version.txt"), MEGABYTE) {
            Ok(version) if version.trim() != VERSION => Err(download.fault(&format!(
                "is of version {}, and this needs {}",
                quoted(version.trim()),
                system.download_name()
            ))),
            _ => Ok(download),
        }
    }

    fn folder(&self) -> &Path {
        if is_folder(&self.path) { &self.path } else { folder_of(&self.path) }
    }

    fn site_folder(&self) -> Option<PathBuf> {
        let is_site = |folder: &PathBuf| {
            read_text(&folder.join("index.html"), MEGABYTE).is_ok_and(|page| page.contains("data-settings=\"{"))
        };
        [self.folder().join("web")].into_iter().chain(is_folder(&self.path).then(|| self.path.clone())).find(is_site)
    }

    pub fn fault(&self, cause: &str) -> Error {
        Error::new(cause).in_file(&self.path)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        read_bytes(&self.folder().join(name), 16 * MEGABYTE)
    }

    pub fn program(&self, system: System) -> Result<Vec<u8>> {
        let name = if system == System::Windows { "samara.exe" } else { "samara" };
        let path = if is_folder(&self.path) { self.path.join(name) } else { self.path.clone() };
        let bytes = is_file(&path).then(|| read_bytes(&path, 1024 * MEGABYTE)).transpose()?;
        let cause = format!("has no program for {}: that is in {}", system.title(), system.download_name());
        bytes.filter(|bytes| system.runs(bytes)).ok_or_else(|| self.fault(&cause))
    }

    /// The files of the site that plays the built-in adventure.
    pub fn site(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let cause = format!("has no web engine: that is in {}", System::Web.download_name());
        let folder = self.site_folder().ok_or_else(|| self.fault(&cause))?;
        let inside =
            files_under(&folder).into_iter().filter_map(|file| Some(file.strip_prefix(&folder).ok()?.to_owned()));
        let own = inside.filter(|file| {
            file == "index.html" || file.starts_with(FETCHED) || file.to_string_lossy().starts_with("engine-")
        });
        own.map(|file| read_bytes(&folder.join(&file), 256 * MEGABYTE).map(|bytes| (file, bytes))).collect()
    }
}
