"""The `watermelon-playground` command."""

import argparse
from pathlib import Path

from streamlit.web import cli

# A wheel carries the script and its .streamlit folder inside the package; a checkout, beside it.
_PLACES = [folder / "streamlit_app.py" for folder in Path(__file__).resolve().parents[:2]]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="watermelon-playground",
        description="Start Watermelon Playground. Other options go to `streamlit run`.",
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
    cli.main(["run", str(next(filter(Path.exists, _PLACES))), *options])


if __name__ == "__main__":
    main()
