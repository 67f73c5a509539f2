"""The package works from a wheel and from a git URL, in a clean environment elsewhere."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from playground.browser import STATIC
from tests.browser.parts import upload
from tests.driving import ROOT, cell, new_page, running_app, settle, type_in_cells

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI"), reason="Installs every dependency afresh; set CI=true to run it."
)


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def committed_copy(folder):
    """The files as they stand, in a repository of their own."""
    litter = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache")
    shutil.copytree(ROOT, folder, ignore=litter)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, folder=folder)
    return folder


def static_files():
    return {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file()}


def watch_scripts(page):
    """A set that gathers the names of our scripts as they arrive."""
    names = set()

    def note(response):
        if response.ok:
            names.update(re.findall("/browser/[0-9a-f]+/(.+)", response.url))

    page.on("response", note)
    return names


def test_the_installed_command_starts_the_whole_app(browser, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    project = committed_copy(tmp_path / "project")
    run(sys.executable, "-m", "build", "--outdir", tmp_path, project, folder=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    shipped = set(zipfile.ZipFile(wheel).namelist())
    assert {f"playground/browser/static/{name}" for name in static_files()} <= shipped
    for source in (wheel, f"git+{project.as_uri()}"):
        run(programs / "pip", "uninstall", "--yes", "watermelon-playground", folder=tmp_path)
        run(programs / "pip", "install", "--no-compile", source, folder=tmp_path)
        script = "import core; print(len(core.example_table('iris')), core.__file__)"
        rows, place = run(programs / "python", "-c", script, folder=tmp_path).split(maxsplit=1)
        assert rows == "150" and place.startswith(str(tmp_path))

        command = [programs / "watermelon-playground"]
        with running_app(tmp_path / "data", command, tmp_path) as (address, _server):
            page = new_page(browser, "zh")
            loaded = watch_scripts(page)
            page.goto(address)
            settle(page)
            expect(page.locator("[data-node]").first).to_contain_text("脐部")
            invitation = page.get_by_role("button", name="从故事开始")
            # The theme and the safe defaults are in one file, so the colour vouches for both.
            expect(invitation).to_have_css("background-color", "rgb(11, 122, 90)")
            type_in_cells(page, row=0, column=1, texts=["条纹"])
            expect(page.locator("[data-node]").filter(has_text="条纹").first).to_be_visible()
            expect(cell(page, 0, 1)).to_have_css("font-variant-numeric", "tabular-nums")
            page.goto(f"{address}/growing")
            expect(page.locator("[data-pick]").first).to_be_visible()
            page.goto(f"{address}/story")
            expect(page.locator("[data-melon]")).to_have_count(17)
            page.goto(f"{address}/your_table")
            upload(page, "two.csv", b"sky,play\nsunny,yes\nrainy,no\n")
            expect(cell(page, 0, 0)).to_have_text("sunny")
            settle(page)
            scripts = {name for name in static_files() if name.endswith(".js")}
            # Those two go into files that are handed out.
            assert loaded == scripts - {"exported.js", "worksheet.js"} | {"plotly/plotly.min.js"}
            page.context.close()
