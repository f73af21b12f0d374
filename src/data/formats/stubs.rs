//! A stub is a map of the game's that has no geometry of its own, and links to the map that has.

use super::{Conversion, Node, convert, keep_portals_inside, not_a_map, wz};
use crate::data::map::{Map, game_id};
use crate::plumbing::error::{Error, Result, quoted};

pub(crate) const MAX_LINKS: usize = 16;

/// `first`, and then each map that a stub links to, up to one that is no stub. For a stub, `link_of` gives its own
/// name and its link. `open` gives the map that a stub's link names.
pub(crate) fn follow_stubs<T>(
    first: T,
    link_of: impl Fn(&T) -> Option<(String, String)>,
    open: impl Fn(&T, &str) -> Result<T>,
) -> Result<Vec<T>> {
    let (mut chain, mut trail) = (vec![first], Vec::new());
    while let Some((name, link)) = link_of(&chain[trail.len()]) {
        trail.push(name);
        if trail.contains(&link) || trail.len() > MAX_LINKS {
            let trail = trail.join(" -> ");
            return Err(Error::new(format!(
                "its link leads in a circle, or through more than {MAX_LINKS} stubs: {trail} -> {link}"
            )));
        }
        chain.push(open(&chain[trail.len() - 1], &link)?);
    }
    Ok(chain)
}

/// `nowhere` says where the map was looked for.
pub(crate) fn missing_link(link: &str, nowhere: &str) -> Error {
    Error::new(format!("it is a stub that links to map {}, which is {nowhere}", quoted(link)))
}

/// Makes the map that a stub links to the stub's own.
pub(super) fn fill_stub(name: &str, info: &wz::Info, map: &mut Map) {
    name.clone_into(&mut map.name);
    map.game_id = game_id(name);
    info.apply(map);
    keep_portals_inside(map, &[name]);
}

/// The map at the end of a chain of stubs. Each link is a map's name and its tree, and the last is no stub.
pub(crate) fn convert_chain(chain: &[(&str, &Node)]) -> Result<Conversion> {
    let [stubs @ .., (name, root)] = chain else { return Err(not_a_map()) };
    if !wz::is_map(root) {
        return Err(Error::new("is not a map: it has no footholds"));
    }
    let mut conversion = convert(name, &[name], |out| wz::convert(root, out))?;
    for (name, root) in stubs.iter().rev() {
        fill_stub(name, &wz::Info::read(root)?, &mut conversion.map);
    }
    Ok(conversion)
}

pub(super) fn broken_link(cause: Error) -> Error {
    Error::new(format!("its link target cannot be read: {cause}"))
}
