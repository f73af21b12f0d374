"""A spiked iron burr with a hot core. Its origin is its middle."""

from characters.paint import (
    INK,
    Tones,
    fill,
    glow,
    inked,
    line,
    oval,
    place,
    solid,
    turn,
    xy,
)

IRON = Tones("#9498b4", "#54526c", "#322e44")
HEAT: str = "#ff3414"
# Few and broad, so that each is still a point at 14 pixels wide. Off the axes, longer ones fit the frame.
SPIKES: tuple[float, ...] = tuple(22.5 + 45 * index for index in range(8))


def _spike(angle: float, root: float, tip: float, half: float) -> str:
    """Bright steel shows in a cave, and its ink shows against the sky."""
    side = -1 if sum(turn((1, 0), angle)) > 0 else 1
    outline = f"M{-half} {-root}L0 {-tip}L{half} {-root}Q0 {half * 0.7 - root:.1f} {-half} {-root}Z"
    lit = fill(f"M0 {half * 0.35 - root:.1f}V{-tip}L{half * side} {-root}Z", "#ffffff")
    return place(fill(outline, "#a4acc8") + lit + line(outline, INK, 1.2), angle=angle)


def _core() -> str:
    """The shell has burst, so the hole is ragged."""
    radii = (11.6, 7.4, 9.6, 7, 12, 7.6, 9.4, 7.2, 11.4, 7, 10, 7.6, 11.8, 7.2)
    hole = "L".join(xy(turn((0, -radius), 8 + index * 360 / len(radii))) for index, radius in enumerate(radii))
    return inked(f"M{hole}Z", HEAT, 0.9, "#5a1010") + glow(0, 0, 8, 8, "#ff8c1c") + glow(0, 0, 4.6, 4.6, "#fff08c")


def draw() -> str:
    halo = glow(0, 0, 23.5, 23.5, HEAT, 0.9)
    gleam = line("M-11.4-4.6Q-10-8.4-7-10.2", "#e4e8f8", 1.1)
    ball = solid(oval(0, 0, 14, 14), IRON, glow(0, 0, 14, 14, HEAT, 0.6) + gleam, 2, 1.6)
    long = "".join(_spike(angle, 12, 25, 4.6) for angle in SPIKES)
    short = "".join(_spike(angle + 22.5, 11, 19.5, 3.2) for angle in SPIKES)
    return halo + short + long + ball + _core()
