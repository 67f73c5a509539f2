"""The `watermelon-playground` command."""

import argparse
import sys
from pathlib import Path

from streamlit.web import cli

# Starting the app does not wait for the story.
lazy from playground.story.export import write_story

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
    parser = argparse.ArgumentParser(
        prog="watermelon-playground",
        description="Start Watermelon Playground. Other options go to `streamlit run`.",
        epilog="`watermelon-playground export FOLDER` writes the guided story as one file.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--classroom",
        metavar="ADDRESS",
        help="serve the local network at this address of your computer; there is no login",
    )
    chosen, options = parser.parse_known_args()
    if chosen.classroom in ("0.0.0.0", "::"):
        parser.error("--classroom needs the address that students will type, such as 192.168.1.20")
    if address := chosen.classroom:
        for setting in ("server.address", "server.allowedHosts", "browser.serverAddress"):
            options += [f"--{setting}", address]
    return cli.main(["run", str(next(filter(Path.exists, _PLACES))), *options])


if __name__ == "__main__":
    main()
