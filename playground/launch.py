"""The `watermelon-playground` command."""

import argparse
import os
import sys
from pathlib import Path

from streamlit.web import cli

from core.data.files.limits import MAX_BYTES, MEGABYTE
from playground.hosting import Site, run_together
from playground.workspace.limits import HEAVY_JOBS, STORAGE_MB

# Starting the app does not wait for the story.
lazy from playground.story.export import write_story

USUAL_PORT = 8501
# A wheel carries the script and its .streamlit folder inside the package; a checkout, beside it.
_PLACES = [folder / "streamlit_app.py" for folder in Path(__file__).resolve().parents[:2]]


def export(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="watermelon-playground export",
        description="Write the guided story, in both languages, as one index.html.",
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args(arguments).folder
    try:
        print(write_story(folder))
    except OSError as error:
        parser.error(f"cannot write to {folder}: {error.strerror}")


def main() -> None:
    if sys.argv[1:2] == ["export"]:
        return export(sys.argv[2:])
    chosen, options = (parser := _parser()).parse_known_args()
    if chosen.classroom in ("0.0.0.0", "::"):
        parser.error("--classroom needs the address that students will type, such as 192.168.1.20")
    if chosen.processes > 1 and not chosen.site:
        parser.error("--processes needs --site, since nginx shares the visitors out")
    if chosen.upload_mb > (most := MAX_BYTES // MEGABYTE):
        parser.error(f"--upload-mb cannot be more than {most}")
    settings: dict[str, str] = {}
    if chosen.classroom or chosen.site:
        os.environ.update({STORAGE_MB: str(chosen.storage_mb), HEAVY_JOBS: str(chosen.heavy_jobs)})
        settings["server.maxUploadSize"] = str(chosen.upload_mb)
    if chosen.classroom:
        names = ("server.address", "server.allowedHosts", "browser.serverAddress")
        settings |= dict.fromkeys(names, chosen.classroom)
    if chosen.site:
        settings |= chosen.site.settings
    command = ["run", str(next(filter(Path.exists, _PLACES)))]
    command += [*(f"--{name}={value}" for name, value in settings.items()), *options]
    if not chosen.site:
        return cli.main([*command, *([f"--server.port={chosen.port}"] if chosen.port else [])])
    ports = range(first := chosen.port or USUAL_PORT, first + chosen.processes)
    print(chosen.site.nginx(ports, chosen.upload_mb), flush=True)
    streamlit = [sys.executable, "-m", "streamlit", *command]
    sys.exit(run_together([[*streamlit, f"--server.port={port}"] for port in ports]))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="watermelon-playground",
        description="Start Watermelon Playground. Other options go to `streamlit run`.",
        epilog="`watermelon-playground export FOLDER` writes the guided story as one file.",
        allow_abbrev=False,
    )
    parser.add_argument("--server.port", dest="port", type=count, help=f"default: {USUAL_PORT}")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--classroom",
        metavar="ADDRESS",
        help="serve the local network at this address of your computer; there is no login",
    )
    where.add_argument(
        "--site",
        type=url,
        metavar="URL",
        help="serve behind nginx at this address, and print the lines that nginx needs",
    )
    shared = parser.add_argument_group("on a shared server")
    for name, default, meaning in (
        ("--processes", 1, "app processes behind nginx, on one port each"),
        ("--upload-mb", 20, "the largest upload"),
        ("--storage-mb", 200, "what one browser may store"),
        ("--heavy-jobs", 2, "long computations at once in each process"),
    ):
        hint = f"{meaning} (default: {default})"
        shared.add_argument(name, type=count, default=default, metavar="N", help=hint)
    return parser


# argparse names these two in its errors.
def url(text: str) -> Site:
    return Site.at(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


if __name__ == "__main__":
    main()
