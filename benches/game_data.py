"""Times the opening of the game's own maps in the window, and watches its memory. It needs Linux and a display."""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROUNDS: int = 5
OUTFIT: str = "2000,20000,30000,1040002,1060002,1072001,1082002,1452002"


def opening_seconds(program: Path, game: Path, map_id: str) -> float:
    """A screenshot waits for all that the first frame needs."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--game", str(game), "--ticks", "0", "--screenshot", f"{folder}/frame.png"]
        began = time.perf_counter()
        subprocess.run([program, map_id, *flags], check=True, capture_output=True)
        return time.perf_counter() - began


def megabytes(program: Path, game: Path, steps: list[str], ticks: int) -> list[int]:
    """The median resident size in each tenth of a replay."""
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as script:
        script.write("".join(f"{step}\n{ticks}\n" for step in steps))
        script.flush()
        flags = ["--game", str(game), "--replay", script.name, "--ticks", str(ticks * len(steps)), "--size", "320x320"]
        sizes = []
        with subprocess.Popen([program, game, *flags], stderr=subprocess.DEVNULL) as window:
            while window.poll() is None:
                sizes += re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{window.pid}/status").read_text())
                time.sleep(0.25)
        if window.returncode != 0:
            raise subprocess.CalledProcessError(window.returncode, program)
    tenth = len(sizes) // 10
    return [round(statistics.median(map(int, sizes[tenth * part :][:tenth])) / 1000) for part in range(10)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a folder of the game's loose images")
    parser.add_argument("programs", type=Path, nargs="+", help="the first is measured beside the others")
    parser.add_argument("--maps", nargs="+", default=["109080010", "230040000", "100000000"])
    args = parser.parse_args()
    for map_id in args.maps:
        rounds = [[opening_seconds(it, args.game, map_id) for it in args.programs] for _ in range(ROUNDS)]
        print(f"{map_id} opens in", ", ".join(f"{statistics.median(own):.2f} s" for own in zip(*rounds)), flush=True)

    listed = subprocess.run([args.programs[0], "maps", args.game, "--json"], check=True, capture_output=True)
    ids = [json.loads(line)["id"] for line in listed.stdout.splitlines()]
    maps = [f"@map {map_id}" for map_id in ids[:: max(len(ids) // 100, 1)][:100]]
    print("100 maps, 6 times over:", megabytes(args.programs[0], args.game, 6 * maps, 12), "MB", flush=True)
    caps = sorted(args.game.glob("Character/Cap/*.img"))[:500]
    outfits = [f"@wear {OUTFIT},{int(cap.stem)}" for cap in caps]
    print(f"{len(outfits)} outfits, 5 times over:", megabytes(args.programs[0], args.game, 5 * outfits, 6), "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as settings:
        os.environ["SAMARA_CONFIG_DIR"] = settings
        main()
