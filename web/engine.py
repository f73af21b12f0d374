"""Builds what every site shares: the program, and a smaller copy of the built-in art. Both are kept between runs."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
TARGET: Path = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "web"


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
    """A folder with `samara.js` and `samara.bin`, which is the compressed WebAssembly."""
    tool = wasm_bindgen()
    subprocess.run([ROOT / "scripts/wasm-cargo", "build", "--profile", "web"], check=True)
    built = TARGET / "wasm32-unknown-unknown/web/samara.wasm"

    def bind(folder: Path) -> None:
        flags = ["--target", "web", "--no-typescript", "--remove-name-section"]
        subprocess.run([tool, *flags, "--out-dir", folder, built], check=True)
        # Many hosts compress nothing, so this does. Not with gzip, which itch.io knows by its first bytes
        # and has the browser unpack.
        wasm = folder / "samara_bg.wasm"
        (folder / "samara.bin").write_bytes(zlib.compress(wasm.read_bytes(), 9))
        wasm.unlink()

    return cached("program", [built], bind)


def smaller(file: Path) -> bytes:
    """A picture is cut down to 256 colours, unless pngquant finds that it would show."""
    if file.suffix == ".png":
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, file.name)
            flags = ["--quality", "80-98", "--skip-if-larger", "--strip"]
            if subprocess.run(["pngquant", *flags, "--output", copy, file], check=False).returncode == 0:
                return copy.read_bytes()
    return file.read_bytes()


def assets() -> Path:
    """A folder with `assets.zip`."""
    if not shutil.which("pngquant"):
        raise BuildError("pngquant is not installed: Homebrew, conda-forge and most Linux systems have it")
    files = sorted(file for file in (ROOT / "assets").rglob("*") if file.is_file())

    def pack(folder: Path) -> None:
        with zipfile.ZipFile(folder / "assets.zip", "w") as archive, ThreadPoolExecutor() as pool:
            for file, contents in zip(files, pool.map(smaller, files)):
                entry = zipfile.ZipInfo(file.relative_to(ROOT / "assets").as_posix())
                archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)

    return cached("assets", files, pack)
