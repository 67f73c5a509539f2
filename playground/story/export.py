"""The whole story in both languages as one file, which asks no server for anything."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from playground.browser import asset
from playground.language import LANGUAGES
from playground.story.telling import scenery, told

FILE_NAME = "index.html"


@cache
def story_page() -> str:
    story = {
        "scenery": scenery(),
        "told": {code: told(code) for code in LANGUAGES},
        "languages": LANGUAGES,
    }
    # A file may not import modules, so they are joined into one.
    modules = "\n".join(map(asset, ("tools.js", "player.js", "exported.js")))
    values = {
        "icon": quote(asset("icon.svg")),
        "style": asset("story.css"),
        "markup": asset("story.html"),
        "story": json.dumps(story, ensure_ascii=False, separators=(",", ":")).replace("</", "<\\/"),
        "script": re.sub(r"^import .*\n|^export ", "", modules, flags=re.MULTILINE),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda field: values[field[1]], asset("exported.html"))


def write_story(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (file := folder / FILE_NAME).write_text(story_page(), encoding="utf-8")
    return file
