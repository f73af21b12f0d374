//! What an import had to mend or leave out. None of it stops a map from loading.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WarningKind {
    EmptyFoothold,
    DuplicateId,
    NoPosition,
    UpsideDownLadder,
    EmptyLadder,
    ScatteredTiles,
    NoFloor,
    LossyDialect,
    BackwardFloor,
    LeaningWall,
    TiledPictures,
    TiledLayerUsed,
    TiledArtLeftOut,
    TiledObject,
    TiledClass,
    TiledPath,
    TiledHiddenTiles,
    TiledHiddenObjects,
}

impl WarningKind {
    /// Whether it only says what was done, with nothing for the author to mend.
    pub fn is_note(self) -> bool {
        matches!(
            self,
            Self::TiledPictures
                | Self::TiledLayerUsed
                | Self::TiledArtLeftOut
                | Self::TiledPath
                | Self::TiledHiddenObjects
        )
    }
}

impl Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EmptyFoothold => "skipped a foothold with no coordinates or id",
            Self::DuplicateId => "kept footholds that share an id; links go to the one whose end meets",
            Self::NoPosition => "skipped something with no position",
            Self::UpsideDownLadder => "turned an upside-down ladder over",
            Self::EmptyLadder => "kept a ladder of zero length",
            Self::ScatteredTiles => "left out tiles that are too scattered for a grid",
            Self::NoFloor => "the map has no floor to stand on",
            Self::LossyDialect => "maplestory.io's JSON has no conveyors (force), floors or maps that forbid dropping or jumping, ice (fs), pools, springs' strengths, portals' ranges or ladders' top exits (uf): exits were inferred from the floors, springs are the tuning's, and the rest is lost",
            Self::BackwardFloor => "reversed a floor that was drawn right to left",
            Self::LeaningWall => "straightened a wall that was just off vertical",
            Self::TiledPictures => "took a tile layer for pictures only",
            Self::TiledArtLeftOut => "left out some of a layer's art, which is past the limits on a map's tiles and pictures",
            Self::TiledLayerUsed => "took the ground from a tile layer",
            Self::TiledClass => "took a line of an unknown class for footholds",
            Self::TiledPath => "took a line that another object follows for a path, and not for footholds",
            Self::TiledHiddenTiles => "left out a hidden tile layer (give it the class `solid` to play it, or `background` if it is a draft)",
            Self::TiledHiddenObjects => "kept objects in play that are hidden in Tiled",
            Self::TiledObject => "skipped an object that is neither a line nor of a known class",
        })
    }
}

/// An oddity, and the thing that had it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Warning {
    pub kind: WarningKind,
    pub subject: String,
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject.as_str() {
            "" => self.kind.fmt(f),
            subject => write!(f, "{}: {subject}", self.kind),
        }
    }
}
