"""Builds a download: the program for one system, the browser's engine, and their licences, in one zip file."""

from __future__ import annotations

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parent.parent
HOST: str = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
FEATURES: list[str] = ["--locked", "--features", "sound,gamepad"]
CROSS_TARGET: str = "x86_64-pc-windows-gnu"
# Of a crate's files, those that say who made it and on what terms.
NOTICES: tuple[str, ...] = ("[Ll][Ii][Cc][Ee][Nn]*", "COPYING*", "NOTICE*", "fonts/*.txt")


def run(*words: str | Path) -> bytes:
    return subprocess.run(words, check=True, cwd=ROOT, stdout=subprocess.PIPE).stdout


def notices(crates: list[dict[str, Any]]) -> str:
    """Each text once, under the names of all that it covers."""
    own = [ROOT / "LICENSE-MIT", ROOT / "LICENSE-APACHE"]
    covered = {file.read_text(encoding="utf-8"): ["Samara"] for file in own}
    covered[(ROOT / "assets/fonts/OFL.txt").read_text(encoding="utf-8")] = ["The font Fredoka"]
    for crate in (crate for crate in crates if crate["source"]):
        folder = Path(crate["manifest_path"]).parent
        files = [file for pattern in NOTICES for file in sorted(folder.glob(pattern)) if file.is_file()]
        for text in [file.read_text(encoding="utf-8", errors="replace") for file in files] or [crate["license"] or ""]:
            covered.setdefault(text, []).append(f"{crate['name']} {crate['version']}")
    return "".join(f"{'=' * 80}\n{', '.join(names)}\n\n{text.strip()}\n\n" for text, names in covered.items())


def add_programs(system: str, built: Path | None, target_folder: Path, folder: Path) -> None:
    name = "samara.exe" if system == "windows" else "samara"
    target = [] if system == HOST else ["--target", CROSS_TARGET]
    if built is None:
        # A program holds the paths of its sources, and these folders name whoever built it.
        cargo_home = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
        names = {cargo_home: "cargo", ROOT: "samara", target_folder: "target"}
        flags = [f"--remap-path-prefix={path}={name}" for path, name in names.items()]
        # Or else Windows would ask for Visual C++'s libraries.
        flags += ["-Ctarget-feature=+crt-static"] if HOST == "windows" else []
        settings = ["--config", f"build.rustflags={json.dumps(flags)}", "--config", "profile.release.strip=true"]
        run("cargo", "build", "--release", *FEATURES, *target, *settings)
        built = target_folder.joinpath(*target[1:], "release", name)
    shutil.copy(built, folder / name)
    if system == "windows":
        flags = ["--edition=2024", "-O", "-Cstrip=symbols", "-Ctarget-feature=+crt-static", *target]
        run("rustc", *flags, "dist/console.rs", "-o", folder.parent / "console.exe")
        shutil.copy(folder.parent / "console.exe", folder / "samara.com")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/dist", description=__doc__)
    parser.add_argument("system", nargs="?", choices=["linux", "windows", "macos"], default=HOST)
    parser.add_argument("--out", type=Path, default=Path("downloads"), metavar="FOLDER", help="[default: downloads]")
    parser.add_argument("--program", type=Path, metavar="FILE", help="a program that is built already")
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="what scripts/web has built, with no project")
    args = parser.parse_args()
    if args.system not in (HOST, "windows") and not args.program:
        parser.error(f"the download for {args.system} can only be built on that system")
    return args


def main(args: argparse.Namespace) -> None:
    metadata = json.loads(run("cargo", "metadata", "--format-version=1", *FEATURES))
    version = next(crate["version"] for crate in metadata["packages"] if crate["name"] == "samara")
    name = f"samara-{version}-{args.system}"
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=args.out.resolve()) as unfinished:
        folder = Path(unfinished, name)
        folder.mkdir()
        add_programs(args.system, args.program, Path(metadata["target_directory"]), folder)
        if args.site:
            shutil.copytree(args.site, folder / "web")
        else:
            run(ROOT / "scripts/web", "--no-serve", "--out", folder / "web")
        shutil.copy(ROOT / "dist/read-me.txt", folder)
        for part in ("docs", "examples/harbour", "examples/pixel-quest"):
            shutil.copytree(ROOT / part, folder / part)
        (folder / "version.txt").write_text(f"{version}\n")
        (folder / "licences.txt").write_text(notices(metadata["packages"]), encoding="utf-8")
        # Some files of a checkout may be older than a zip file can say.
        for file in folder.rglob("*"):
            file.touch()
        archive = Path(shutil.make_archive(str(folder), "zip", unfinished, name)).replace(args.out / f"{name}.zip")
    print(f"Built {archive}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    try:
        main(parse_arguments())
    except subprocess.CalledProcessError:
        # The program that failed has said why.
        sys.exit(1)
    except OSError as error:
        sys.exit(f"error: {error}")
