//! A game's web site is the download's own, with the game's pack, name and icon.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::escape::{escape, unescape};
use serde::{Deserialize, Serialize};

use super::{Files, Game};
use crate::data::project::shipped::Download;
use crate::plumbing::error::Result;
use crate::plumbing::files::{FETCHED, file_name, split_pack};

const PAGE: &str = "index.html";
const SETTINGS: [&str; 2] = ["data-settings=\"", "\""];

/// What `web/page.js` reads.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SiteSettings {
    project: Option<String>,
    has_studio: bool,
    downloads: Vec<SiteFile>,
}

#[derive(Serialize, Deserialize)]
struct SiteFile {
    /// What the game knows it by.
    name: String,
    url: String,
    size: usize,
    crc: u32,
}

/// The part of `page` between these two.
fn part(page: &str, [before, after]: [&str; 2]) -> Option<std::ops::Range<usize>> {
    let start = page.find(before)? + before.len();
    Some(start..start + page[start..].find(after)?)
}

pub(super) fn files(game: Game, download: &Download) -> Result<Files> {
    let mut files = download.site()?;
    let damaged = || download.fault("has a damaged web engine: get the download again");
    let page = files.iter().position(|(path, _)| path == PAGE).ok_or_else(damaged)?;
    let mut page = String::from_utf8(files.remove(page).1).map_err(|_| damaged())?;
    let read = |page: &str| serde_json::from_str::<SiteSettings>(&unescape(&page[part(page, SETTINGS)?]).ok()?).ok();
    let mut settings = read(&page).filter(|it| it.project.is_none()).ok_or_else(damaged)?;
    let is_whole =
        |it: &SiteFile| files.iter().any(|(path, bytes)| *path == it.url && crc32fast::hash(bytes) == it.crc);
    let is_as_named = |(path, bytes): &(PathBuf, Vec<u8>)| {
        !path.starts_with(FETCHED) || file_name(path).starts_with(&format!("{:08x}-", crc32fast::hash(bytes)))
    };
    (settings.downloads.iter().all(is_whole) && files.iter().all(is_as_named)).then_some(()).ok_or_else(damaged)?;

    // The folder is named after its contents, so that no cache can mix two versions.
    let (pack, art) = split_pack(&game.pack)?;
    let (name, size, crc) = (format!("{}.samara", game.file_name), pack.len(), crc32fast::hash(&pack));
    let url = format!("project-{crc:08x}{:04x}/pack.zip", size & 0xFFFF);
    (settings.project, settings.has_studio) = (Some(name.clone()), game.has_studio);
    settings.downloads.push(SiteFile { name, url: url.clone(), size, crc });
    for (ends, text) in [
        (SETTINGS, serde_json::to_string(&settings).map_err(|_| damaged())?),
        (
            ["rel=\"icon\" href=\"", "\""],
            format!("data:image/png;base64,{}", BASE64_STANDARD.encode(game.icon_as_png(64))),
        ),
        (["<title>", "</title>"], game.name.clone()),
        (["<h1>", "</h1>"], game.name.clone()),
    ] {
        page.replace_range(part(&page, ends).ok_or_else(damaged)?, &escape(text));
    }
    // Two pictures that are the same have one name.
    let mut files = Vec::from_iter(BTreeMap::from_iter(files.into_iter().chain(art)));
    files.extend([(url.into(), pack), (PAGE.into(), page.into())]);
    Ok(files)
}
