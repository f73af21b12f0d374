"""A plump owl that walks the night woods by the light of its own belly."""

from .mob import Mood, Motion, animate, eye
from .paint import (
    CREAM,
    INK,
    LEAF,
    WHITE,
    Tones,
    dot,
    fill,
    glow,
    gradient,
    inked,
    leaf,
    line,
    oval,
    place,
    solid,
    within,
)
from .sheet import Rows

PLUMAGE = Tones("#a79be0", "#7468b8", "#504690")
WING = Tones("#8378c8", "#5a509e", "#3e3676")
BRASS = Tones("#f0c070", "#c88a38", "#94602a")
BEAK = Tones("#ffdc80", "#ffab3c", "#dc7a26")


def _lantern(motion: Motion) -> str:
    glass = oval(0, 0, 12, 10.4)
    lit = motion.mood is not Mood.OUT
    light = fill(glass, gradient("#ffc850", "#ff9d36") if lit else "#a88c78")
    if lit:
        flame = fill("M0-9.6C1-6 4.2-5 3.8-1.8C3.4 2-3.4 2-3.8-1.8C-4-4.6-1.2-6 0-9.6Z", "#ff9a30")
        flame += fill("M0-5.4C3 -2 2 .4 0 .4S-3-2 0-5.4Z", WHITE)
        light += glow(0, 0, 12.5, 11, "#fffbc8") + place(flame, (0.6, 4), motion.sway * 9, (1, 1 + motion.sway * 0.1))
    ribs = line("M-3-10.4Q-10.4 0-3 10.4M4-10.4Q11 0 4 10.4", BRASS.base, 0.9) + line(
        "M-9.4-1.6q.4-2.8 2.2-4.4", WHITE, 1.2, 0.9
    )
    caps = solid("M-6.4-8.6Q-5.4-12 0-12T6.4-8.6Q0-7.4-6.4-8.6Z", BRASS, depth=0.9, ink=1)
    caps += solid("M-6 8.8Q0 7.8 6 8.8Q5 11.4 0 11.4T-6 8.8Z", BRASS, depth=0.9, ink=1)
    halo = glow(0, 0, 21, 17, "#ffd970", round(0.55 + motion.sway * 0.08, 2)) if lit else ""
    return halo + within(glass, light + ribs) + line(glass, INK, 1.2) + caps


def _eyes(mood: Mood) -> str:
    markup = ""
    for x, across, far in ((-3.6, 5.4, False), (11.6, 4.7, True)):
        if mood is Mood.CALM:
            markup += inked(oval(x, -37, across, 5.6), gradient("#f0a020", "#ffe670"), 1.1)
        markup += eye((x + 0.6, -37), (round(across * 0.66, 1), 4), mood, "#6a4020", far)
    return markup


def _draw(motion: Motion) -> str:
    flecks = line(
        "M-16-30q1.4 2 3 .2M-17-37q1.2 2 2.6 0M-2-49.6q1.2 1.6 2.4 0M3-49q1.2 1.6 2.4 0M-13-8q1.4 2 3 .2",
        "#cfc6f7",
        0.8,
    )
    body = solid(
        "M1-52.4C13-52.4 19.6-46 19.6-36C19.6-31 21.4-27 21-20C20.6-9 12-3.8 1-3.8S-19.6-9-20-20C-20.4-27-18.6-31-18.6-36C-18.6-46-11-52.4 1-52.4Z",
        PLUMAGE,
        flecks + line("M-14-44q2-3.4 5-4.6", WHITE, 1.3, 0.6),
        3,
        1.5,
    )
    mask = solid(
        "M4.4-42C0-48.4-12.4-46.6-12.4-36.6C-12.4-29-4-27 4.4-29.4C11-27.4 18.4-29.4 18.4-36.8C18.4-46 8.4-48 4.4-42Z",
        CREAM,
        glow(-8, -31, 4, 2.4, "#ff9088", 0.7) + glow(15, -31, 3.4, 2.2, "#ff9088", 0.7),
        1.4,
        0.8,
    )
    beak = solid("M1.8-34.4Q4.6-37 7.4-34.4Q7.2-31 4.8-28.6Q2.2-31 1.8-34.4Z", BEAK, dot(3.8, -34, 0.7), 1, 1)
    if motion.mood is not Mood.CALM:
        beak = inked(oval(4.7, -29.8, 2.1, 2.6), "#b8444c", 0.9) + place(beak, (0, -1.6))
    twitch = motion.sway * 4
    brows = "".join(
        place(
            place(leaf(Tones(LEAF.base, "#55a845", "#357a3c")), (5, -1), -50 - twitch, 0.95)
            + place(leaf(), (0, 0), -22 - twitch, (1.45, 1)),
            at,
            scale=(side, 1),
        )
        for at, side in (((1.6, -43), -1.05), ((7.4, -43), 0.9))
    )
    wing = solid(
        "M1-1C6 2 6.6 11 2.4 19.4Q.6 18.6 0 17Q-1.6 18-3.2 15.4Q-5.6 15.4-6 11C-7 4-4-2 1-1Z",
        WING,
        line("M0 17V11M-3.2 15.4V10", INK, 0.7)
        + line("M-3.6 4q1.4 2 2.8 0q1.4 2 2.8 0M-3.4 7.6q1.4 2 2.8 0q1.4 2 2.8 0", "#b5abee", 0.7),
        1.6,
        1.2,
    )
    flap = 6 + abs(motion.step) * 20 + motion.sway * 3 if motion.mood is Mood.CALM else 62
    tail = solid(
        "M-12-16L-24-11.4Q-24-8.4-21.4-8.4Q-21.6-5.4-18-6Q-16-3.6-9-7Z",
        WING,
        line("M-21.4-8.4l6-3M-18-6l5-3.4", INK, 0.7),
        1.2,
        1.2,
    )
    foot = solid(
        "M-1.8-7H1.8V-4.2Q6.4-4.2 6-.6H-4.4Q-5-3.6-1.8-4.2Z",
        BEAK,
        line("M-.8-.6v-1.8M2.6-.6l-.4-1.8", INK, 0.7),
        1,
        1.2,
    )
    figure = tail + place(wing, (16.5, -29), -flap, (-0.85, 1)) + body + place(_lantern(motion), (4, -16.6))
    figure += mask + _eyes(motion.mood) + beak + brows + place(wing, (-15.5, -29), flap)
    return motion.foot(foot, 8, -1) + motion.foot(foot, -5, 1) + motion.body(figure)


def rows() -> Rows:
    return animate(_draw, (46, 56), leaf(PLUMAGE), waddle=5.5)
