"""One character for each colour, so that a sprite can be written as text."""

CLEAR: str = "."

PALETTE: dict[str, str] = {
    # Twilight, from the darkest. Scenery keeps to these and to the ruin's, so that characters stand out.
    "k": "#0d0b1e",
    "1": "#171333",
    "2": "#221c4a",
    "3": "#30275f",
    "4": "#463575",
    "5": "#66428a",
    "6": "#955396",
    "7": "#cc6f94",
    "8": "#f5a58c",
    # The ruin.
    "a": "#262f58",
    "b": "#36436f",
    "d": "#475884",
    # Moon dust and metal.
    "s": "#595b8f",
    "g": "#8a8cbd",
    "l": "#c3c4e6",
    "w": "#f6f3ff",
    # Things that grow or glow.
    "t": "#1d5c6b",
    "T": "#2aa39e",
    "c": "#84f5d6",
    # Warm accents.
    "r": "#c9484f",
    "o": "#f5913e",
    "y": "#ffdf7a",
}
