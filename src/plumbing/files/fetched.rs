//! A web site sends its large pictures and sounds only when they are wanted. In its packs, each is a placeholder:
//! a line that names the real file. A built-in picture's has its width and height on a second line.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::future::poll_fn;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::Poll;

use super::pack::Pack;
use super::{has_ending, write_pack};
use crate::plumbing::error::Result;
use crate::plumbing::platform::PAGE;

/// The site's folder for the real files. `web/engine.py` does the same for the built-in art.
pub(crate) const FETCHED: &str = "fetched";
const PLACEHOLDER: &str = "fetched/";
/// A smaller file costs less than asking for it would.
const MIN_BYTES: usize = 8 << 10;
/// itch.io takes 1,000 files, and the built-in art is about 200 of them.
const MAX_FILES: usize = 700;

/// How often a file has been wanted before it had arrived.
static MISSES: AtomicUsize = AtomicUsize::new(0);

fn placeholder(bytes: &[u8]) -> Option<std::str::Lines<'_>> {
    Some(str::from_utf8(bytes.strip_prefix(PLACEHOLDER.as_bytes())?).ok()?.lines())
}

/// The size of the picture that `bytes` stand for, if they say.
pub(crate) fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let (width, height) = placeholder(bytes)?.nth(1)?.split_once(' ')?;
    width.parse().ok().zip(height.parse().ok())
}

/// The file that `bytes` stand for, which is usually themselves. None if it has been asked for, and is not here yet.
pub(crate) fn fetched(bytes: Cow<[u8]>) -> Option<Cow<[u8]>> {
    let name = placeholder(&bytes).and_then(|mut lines| lines.next());
    let Some((page, name)) = PAGE.zip(name.filter(|name| is_fetched_name(name))) else { return Some(bytes) };
    let arrived = page.fetch(name);
    MISSES.fetch_add(arrived.is_none().into(), Ordering::Relaxed);
    arrived.map(Cow::Owned)
}

/// Its checksum, its size and its ending. Nothing else is ever asked for, whatever a dropped pack says.
fn is_fetched_name(name: &str) -> bool {
    let parts = name.split_once('-').and_then(|(crc, rest)| Some((crc, rest.split_once('.')?)));
    parts.is_some_and(|(crc, (size, ending))| {
        crc.len() == 8
            && crc.chars().all(|it| it.is_ascii_hexdigit())
            && size.parse::<u32>().is_ok_and(|size| size <= 256 << 20)
            && ending.chars().all(char::is_alphanumeric)
    })
}

/// Does `work` again until it has had every file that it wants.
pub(crate) async fn once_fetched<F: Future>(mut work: impl FnMut() -> F) -> F::Output {
    loop {
        let misses = MISSES.load(Ordering::Relaxed);
        {
            let result = work().await;
            if MISSES.load(Ordering::Relaxed) == misses {
                return result;
            }
        }
        poll_fn(|context| match PAGE.filter(|page| page.is_fetching()) {
            Some(page) => {
                page.wake_when_fetched(context.waker().clone());
                Poll::Pending
            }
            None => Poll::Ready(()),
        })
        .await;
    }
}

/// Gives the pack with placeholders for its largest art, and the files that they name, each by its path in the site.
pub(crate) fn split_pack(pack: &[u8]) -> Result<(Vec<u8>, Vec<(PathBuf, Vec<u8>)>)> {
    let pack = Pack::unzip(Cursor::new(pack))?;
    let read = |path: &Path| pack.read(path).map(|bytes| (path.to_owned(), bytes));
    let mut files: Vec<_> = pack.files_under("".as_ref()).map(read).collect::<Result<_>>()?;
    let mut large = Vec::from_iter(files.iter_mut().filter(|(path, bytes)| {
        bytes.len() >= MIN_BYTES && has_ending(path, &["png", "jpg", "jpeg", "ogg", "wav", "mp3"])
    }));
    large.sort_by_key(|(_, bytes)| Reverse(bytes.len()));
    let taken = Vec::from_iter(large.into_iter().take(MAX_FILES).map(|(path, bytes)| {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let name = format!("{PLACEHOLDER}{:08x}-{}.{}", crc32fast::hash(bytes), bytes.len(), ending.display());
        (PathBuf::from(&name), std::mem::replace(bytes, name.into()))
    }));
    let mut rest = Cursor::new(Vec::new());
    write_pack(&mut rest, files.into_iter().map(Ok), None)?;
    Ok((rest.into_inner(), taken))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_large_art_leaves_a_pack_and_its_placeholder_names_it() {
        let files = [("art/a.PNG", MIN_BYTES), ("art/b.png", MIN_BYTES - 1), ("maps/c.ron", MIN_BYTES)];
        let mut whole = Cursor::new(Vec::new());
        write_pack(&mut whole, files.map(|(path, size)| Ok((path.into(), vec![7; size]))).into_iter(), None).unwrap();
        let (rest, taken) = split_pack(whole.get_ref()).unwrap();
        let (rest, [(name, bytes)]) = (Pack::unzip(Cursor::new(rest)).unwrap(), &taken[..]) else { panic!() };
        assert_eq!(*bytes, [7; MIN_BYTES]);
        assert_eq!(rest.read("art/a.PNG".as_ref()).unwrap(), name.to_str().unwrap().as_bytes());
        assert!(is_fetched_name(name.strip_prefix(FETCHED).unwrap().to_str().unwrap()));
        assert_eq!(rest.read("maps/c.ron".as_ref()).unwrap().len(), MIN_BYTES);
    }

    #[test]
    fn only_a_placeholder_with_a_second_line_states_a_size() {
        let sizes = ["fetched/a.png\n30 4", "fetched/a.wav\n", "a\n30 4"].map(|text| stated_size(text.as_bytes()));
        assert_eq!(sizes, [Some((30, 4)), None, None]);
    }

    #[test]
    fn a_placeholder_cannot_name_another_address() {
        for name in ["../index.html", "0123abcd-9.png/../../x", "0123abcd-9.png?a", "//a.b/cd-9.png", "0123abcd-.png"] {
            assert!(!is_fetched_name(name), "{name}");
        }
    }
}
