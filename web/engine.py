"""Builds what every site shares: the program, and a smaller copy of the built-in art. Both are kept between runs."""

from __future__ import annotations

import hashlib
import json
import lzma
import os
import re
import shutil
import struct
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
TARGET: Path = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "web"
# As in `src/plumbing/files/fetched.rs`.
FETCHED: str = "fetched"
MIN_FETCHED_BYTES: int = 1 << 10
FIRST_FONT: str = "fonts/game.ttf"


class BuildError(Exception):
    pass


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in contents)).hexdigest()[:12]


def cached(name: str, inputs: list[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills. It only runs if `inputs`, or this file, have changed."""
    files = [*inputs, Path(__file__).resolve()]
    folder = TARGET / "parts" / f"{name}-{digest(os.fsencode(file) + file.read_bytes() for file in files)}"
    if not folder.is_dir():
        for old in folder.parent.glob(f"{name}-*"):
            shutil.rmtree(old)
        unfinished = folder.with_suffix(".tmp")
        unfinished.mkdir(parents=True)
        make(unfinished)
        unfinished.rename(folder)
    return folder


def wasm_bindgen() -> Path:
    """The tool must be of the same version as the library."""
    version = re.findall(r'name = "wasm-bindgen"\nversion = "(.+)"', (ROOT / "Cargo.lock").read_text())[0]
    folder = TARGET / f"wasm-bindgen-{version}"
    tool = folder / "bin/wasm-bindgen"
    if not tool.exists():
        install = ["cargo", "install", "--debug", f"wasm-bindgen-cli@{version}", "--bin", tool.name]
        # In the desktop's build folder, it would wait for any build that is running there.
        subprocess.run([*install, "--root", folder, "--target-dir", TARGET / "tools"], check=True)
    return tool


def program() -> Path:
    """A folder with `samara.js`, the compressed WebAssembly as `samara.bin`, and `unpack.bin`, which unpacks that."""
    tool, cargo = wasm_bindgen(), ROOT / "scripts/wasm-cargo"
    subprocess.run([cargo, "build", "--profile", "web"], check=True)
    subprocess.run([cargo, "build", "--manifest-path", ROOT / "web/unpack/Cargo.toml", "--release"], check=True)
    built, unpacker = (TARGET / "wasm32-unknown-unknown" / file for file in ("web/samara.wasm", "release/unpack.wasm"))

    def bind(folder: Path) -> None:
        flags = ["--target", "web", "--no-typescript", "--remove-name-section"]
        subprocess.run([tool, *flags, "--out-dir", folder, built], check=True)
        # Many hosts compress nothing, so this does. WebAssembly has no alignment, which `pb` tells xz.
        wasm = folder / "samara_bg.wasm"
        xz = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 32 << 20, "lc": 4, "pb": 0}
        (folder / "samara.bin").write_bytes(lzma.compress(wasm.read_bytes(), check=lzma.CHECK_NONE, filters=[xz]))
        wasm.unlink()
        script = folder / "samara.js"
        script.write_text(re.sub(r"^\s+", "", script.read_text(encoding="utf-8"), flags=re.MULTILINE), encoding="utf-8")
        shutil.copyfile(unpacker, folder / "unpack.bin")

    return cached("program", [built, unpacker], bind)


def smaller(file: Path) -> bytes:
    """A picture is cut down to 256 colours, unless pngquant finds that it would show."""
    if file.suffix == ".png":
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, file.name)
            flags = ["--quality", "80-98", "--skip-if-larger", "--strip"]
            if subprocess.run(["pngquant", *flags, "--output", copy, file], check=False).returncode == 0:
                return copy.read_bytes()
    return file.read_bytes()


def panel_fonts() -> dict[Path, str]:
    """egui's own fonts and their licences, which a desktop has inside its program, each with its name in a site."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=x86_64-unknown-linux-gnu"]
    packages = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)["packages"]
    folder = Path(next(it for it in packages if it["name"] == "epaint_default_fonts")["manifest_path"]).parent / "fonts"
    names = {
        "Ubuntu-Light.ttf": "plain.ttf",
        "UFL.txt": "plain-licence.txt",
        "NotoEmoji-Regular.ttf": "emoji.ttf",
        "OFL.txt": "emoji-licence.txt",
        "emoji-icon-font.ttf": "icons.ttf",
        "emoji-icon-font-mit-license.txt": "icons-licence.txt",
    }
    return {folder / file: f"fonts/{name}" for file, name in names.items()}


def assets() -> Path:
    """A folder with `assets.zip`. Its large art and fonts are placeholders, which name files in `fetched`."""
    if not shutil.which("pngquant"):
        raise BuildError("pngquant is not installed: Homebrew, conda-forge and most Linux systems have it")
    found = [(top, file) for top in (ROOT / "assets", ROOT / "web/assets") for file in sorted(top.rglob("*"))]
    names = {file: file.relative_to(top).as_posix() for top, file in found if file.is_file()} | panel_fonts()
    files = list(names)

    def pack(folder: Path) -> None:
        (folder / FETCHED).mkdir()
        with zipfile.ZipFile(folder / "assets.zip", "w") as archive, ThreadPoolExecutor() as pool:
            for file, contents in zip(files, pool.map(smaller, files)):
                can_wait = file.suffix in (".png", ".wav", ".otf", ".ttf") and names[file] != FIRST_FONT
                if can_wait and len(contents) >= MIN_FETCHED_BYTES:
                    name = f"{FETCHED}/{zlib.crc32(contents):08x}-{len(contents)}{file.suffix}"
                    (folder / name).write_bytes(contents)
                    size = " ".join(map(str, struct.unpack(">II", contents[16:24]))) if file.suffix == ".png" else ""
                    contents = f"{name}\n{size}".encode()
                archive.writestr(zipfile.ZipInfo(names[file]), contents, zipfile.ZIP_DEFLATED)

    return cached("assets", files, pack)
