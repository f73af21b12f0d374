"""Builds the game as a folder that any web host can serve, and serves it on this machine."""

from __future__ import annotations

import argparse
import contextlib
import functools
import html
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

import engine
from engine import FETCHED, ROOT, BuildError, digest

WEB: Path = ROOT / "web"
SIGNATURE: str = '<meta name="generator" content="Samara">'
# Each folder is named after its contents, so that no cache can mix two versions.
PART: re.Pattern[str] = re.compile(r"(?:engine|project)-[0-9a-f]{12}")
FETCHED_PATH: re.Pattern[str] = re.compile(FETCHED + r"/[0-9a-f]{8}-\d+\.\w+")
SCRIPTS: list[str] = sorted(file.name for file in WEB.glob("*.js") if not file.name.endswith(".config.js"))
# All that a build puts in those folders.
PART_FILES: list[str] = ["samara.js", "samara.bin", "unpack.bin", "assets.zip", "pack.zip", *SCRIPTS]

Files = dict[str, bytes]


def plain_site(has_studio: bool) -> Files:
    """Every file of the site that plays the built-in adventure, by its path, with the page last."""
    assets = engine.assets()
    fetched = {f"{FETCHED}/{file.name}": file.read_bytes() for file in sorted((assets / FETCHED).iterdir())}
    parts = [assets / "assets.zip", *sorted(engine.program().iterdir()), *(WEB / file for file in SCRIPTS)]
    shared = {file.name: file.read_bytes() for file in parts}
    folder = f"engine-{digest(shared.values())}"
    downloads = [
        {"name": file, "url": f"{folder}/{file}", "size": len(shared[file]), "crc": zlib.crc32(shared[file])}
        for file in ("unpack.bin", "samara.bin", "assets.zip")
    ]
    settings = json.dumps({"project": None, "hasStudio": has_studio, "downloads": downloads})
    page = Template((WEB / "index.html").read_text(encoding="utf-8"))
    text = page.substitute(engine=folder, settings=html.escape(settings))
    own = {f"{folder}/{file}": contents for file, contents in shared.items()}
    return {**fetched, **own, "index.html": text.encode()}


def pack(project: Path, *flags: str | Path) -> None:
    """`SAMARA` may name a `samara` that is built already."""
    samara = os.environ.get("SAMARA", ROOT / "scripts/play")
    subprocess.run([samara, "pack", *flags, "--", project], check=True, stdout=subprocess.DEVNULL)


def site_of(project: Path, has_studio: bool) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        plain, shipped = Path(folder, "web"), Path(folder, "site.zip")
        # A project with errors is refused before the long build, and not after it.
        pack(project, "--out", shipped)
        write_site(plain_site(has_studio), plain)
        pack(project, "--for", "web", "--with", plain, "--out", shipped, *["--studio"][:has_studio])
        with zipfile.ZipFile(shipped) as archive:
            return {path: archive.read(path) for path in archive.namelist()}


def built_with(page: bytes, present: list[str]) -> set[str]:
    """The paths that the build of this page may have written. There are none if no build made the page."""
    text = page.decode(errors="replace")
    folders = PART.findall(text) if SIGNATURE in text else []
    parts = [f"{folder}/{file}" for folder in folders for file in PART_FILES]
    return {"index.html", *parts, *filter(FETCHED_PATH.fullmatch, present)} if folders else set()


def earlier_build(out: Path) -> set[str]:
    page = out / "index.html"
    fetched = [f"{FETCHED}/{file.name}" for file in out.glob(f"{FETCHED}/*")]
    paths = built_with(page.read_bytes(), fetched) if page.is_file() else set()
    if out.is_file() or (os.path.lexists(page) and not paths):
        raise BuildError(f"{out}: is in use by something else: choose another --out")
    return paths


def check_archive(archive: Path, out: Path) -> None:
    """It may replace an earlier build's zip, unless something has been added to that."""
    if not os.path.lexists(archive) and archive.resolve() not in (out.resolve(), (out / "index.html").resolve()):
        return
    with contextlib.suppress(OSError, zipfile.BadZipFile, KeyError), zipfile.ZipFile(archive) as old:
        if built_with(old.read("index.html"), old.namelist()).issuperset(old.namelist()):
            return
    raise BuildError(f"{archive}: is in use by something else: choose another --zip")


def write_atomically(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        unfinished = Path(folder, path.name)
        unfinished.write_bytes(contents)
        unfinished.replace(path)


def write_site(files: Files, out: Path) -> None:
    """The earlier build's files go. Anything else in `out` stays."""
    outdated = [out / path for path in earlier_build(out) - files.keys()]
    for path, contents in files.items():
        write_atomically(out / path, contents)
    for file in outdated:
        file.unlink(missing_ok=True)
        if file.parent.is_dir() and not any(file.parent.iterdir()):
            file.parent.rmdir()


def zipped(files: Files) -> bytes:
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, file in files.items():
            archive.writestr(path, file)
    return contents.getvalue()


def serve(out: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), functools.partial(SimpleHTTPRequestHandler, directory=out))
    except (OSError, OverflowError) as cause:
        raise BuildError(f"cannot serve on port {port}, so choose another --port: {cause}") from cause
    print(f"Play it at http://127.0.0.1:{server.server_port}/ until you press Ctrl-C", flush=True)
    with server:
        server.serve_forever()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/web", description=__doc__)
    parser.add_argument("project", nargs="?", type=Path, help="a project or a pack [default: the built-in adventure]")
    parser.add_argument("--out", type=Path, default=Path("site"), metavar="FOLDER", help="[default: site]")
    parser.add_argument("--zip", type=Path, metavar="FILE", help="also write it as one file, to upload to itch.io")
    parser.add_argument("--no-studio", action="store_true", help="leave out the studio")
    parser.add_argument("--no-serve", action="store_true", help="only build")
    parser.add_argument("--port", type=int, default=8000, help="[default: 8000]")
    return parser.parse_args()


def main(args: argparse.Namespace) -> None:
    # What can be refused comes before the long build.
    earlier_build(args.out)
    if args.zip:
        check_archive(args.zip, args.out)
    files = site_of(args.project, not args.no_studio) if args.project else plain_site(not args.no_studio)
    write_site(files, args.out)
    if args.zip:
        # Again, since the build may have taken long.
        check_archive(args.zip, args.out)
        write_atomically(args.zip, zipped(files))
    print(f"Built {args.out}: {sum(map(len, files.values())) / 1e6:.1f} MB in all", flush=True)
    if not args.no_serve:
        serve(args.out, args.port)


if __name__ == "__main__":
    try:
        main(parse_arguments())
    except subprocess.CalledProcessError:
        # The program that failed has said why.
        sys.exit(1)
    except (BuildError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
