"""The boss's colours, and shading in flat tones: gradients would double the size of so large a sheet."""

from ..paint import INK, Tones, fill, line, part, place, within

FUR = Tones("#b48787", "#96696f", "#694b5a")
FAR_FUR = Tones("#87626c", "#785a69", "#5a3c4b")
BELLY = Tones("#ffe1b4", "#f0c396", "#d29678")
SKIN = Tones("#ffd2c3", "#ffa596", "#e17878")
FAR_SKIN = Tones("#f0a596", "#e18787", "#b45a69")
NOSE = Tones("#ffa5a5", "#f0697f", "#c33c5a")
IVORY = Tones("#ffffff", "#fff0d2", "#d2b496")
HAIR = Tones("#ffffff", "#ffffff", "#c3c3d2")
BRASS = Tones("#fff0a5", "#f0b43c", "#c3782d")
EARTH = Tones("#c39669", "#a5784b", "#784b3c")
DUST = Tones("#fff0e1", "#f0e1c3", "#d2b496")


def shaded(path: str, tones: Tones, details: str = "", depth: float = 3) -> str:
    """A shape with a bright rim at its upper left, a shadow at its lower right, and `details` inside."""
    shadow = f'<path d="M-300-300H300V300H-300Z{path}" fill-rule="evenodd" fill="{tones.shade}"/>'
    base = place(fill(path, tones.base), (depth * 0.5, depth * 0.8))
    inside = within(path, base + place(shadow, (-depth * 0.6, -depth)) + details)
    return fill(path, tones.light) + inside


def form(path: str, tones: Tones, details: str = "", depth: float = 3, ink: float = 1.6) -> str:
    return part(shaded(path, tones, details, depth), line(path, INK, ink))
