//! Reads an image that is written as text: `name = value` lines, and `name = {` to `}` for a folder.

use super::node::{MAX_DEPTH, MAX_NODES, Node, too_deep, too_many_nodes};
use crate::plumbing::error::{Error, Result};

pub(super) const FIRST_LINE: &str = "#Property";

pub(super) fn read(text: &str) -> Result<Node<'_>> {
    let (mut outer, mut folder, mut nodes) = (Vec::new(), Node::default(), 0);
    for (number, line) in (1..).zip(text.lines().map(str::trim)).skip(1).filter(|(_, line)| !line.is_empty()) {
        nodes += 1;
        match line.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            _ if nodes > MAX_NODES => return Err(too_many_nodes()),
            _ if outer.len() > MAX_DEPTH => return Err(too_deep().on_line(number)),
            Some((name, "{")) => {
                outer.push(std::mem::replace(&mut folder, Node { name: name.into(), ..Node::default() }))
            }
            Some((name, value)) => folder.children.push(Node::leaf(name, value)),
            None => {
                let parent = outer.pop().filter(|_| line == "}");
                let parent = parent.ok_or_else(|| Error::new("expected `name = value`").on_line(number))?;
                let closed = std::mem::replace(&mut folder, parent);
                folder.children.push(closed);
            }
        }
    }
    if outer.is_empty() { Ok(folder) } else { Err(Error::new("is cut short: it ends before its last `}`")) }
}
