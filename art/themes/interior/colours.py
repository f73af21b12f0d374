"""The colours that the interior's pictures share."""

from ..palette import Tones

# The play layer.
POLISH: Tones = ("#8a4624", "#c07034", "#e29a4c", "#f4be72", "#ffe9b8")
TIMBERS: tuple[str, ...] = ("#6b4230", "#633c2e", "#734833", "#5e3a30", "#6d402c")
JOINT, BEAM, OAK, WALNUT = "#33201e", "#8a5433", "#bd7f45", "#96573a"
BRASS, IRON, CREAM = "#f0bd4c", "#5c5468", "#fbefd2"
RED, TEAL, BLUE, PLUM, GREEN, OCHRE = "#cf4f4c", "#3f9f9a", "#5580c4", "#9466b0", "#68a552", "#e5a844"
BINDINGS: tuple[str, ...] = (RED, TEAL, OCHRE, BLUE, GREEN, PLUM, "#e8d6ae")

# The backdrop, which has no ink.
PAPER, ROOF, RAFTER, SAGE, ROSE, LIGHT = "#e8cda0", "#a88672", "#b8957a", "#a9b496", "#d3a094", "#fff3c8"
