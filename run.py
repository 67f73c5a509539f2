"""Set up an environment in .venv, then start the app, the tests or the benchmarks.

python3 run.py [Streamlit options]
python3 run.py export FOLDER
python3 run.py test [pytest options]
python3 run.py bench [parts]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {"test": "pytest", "bench": "benchmarks"}


def create(environment: Path) -> None:
    """Afresh if another release of Python made it, since that one's packages do not suit this."""
    settings, release = environment / "pyvenv.cfg", "= {}.{}".format(*sys.version_info)
    is_other = settings.exists() and release not in settings.read_text()
    if is_other or not (environment / "installed-app.txt").exists():
        venv.create(environment, clear=is_other, with_pip=True, symlinks=os.name != "nt")


def install(name: str, packages: list[str]) -> None:
    """Skipped while the list is unchanged, so that later starts are quick and work offline."""
    wanted, record = "\n".join(packages), ENVIRONMENT / f"installed-{name}.txt"
    if record.exists() and record.read_text() == wanted:
        return
    print(f"Installing the {name} packages into {ENVIRONMENT} ...", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *packages]):
        sys.exit("The installation failed; see pip's message above.")
    record.write_text(wanted)


def link_library(environment: Path) -> None:
    """Let the environment's Python import `core` from any folder, as a downloaded script does."""
    for pattern in ("lib/python*/site-packages", "Lib/site-packages"):
        for packages in environment.glob(pattern):
            link = packages / "watermelon-playground.pth"
            if not link.exists():
                # A relative path is ASCII whatever the clone is called, and moves with it.
                link.write_text(os.path.relpath(environment.parent, packages) + "\n")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):  # noqa: UP036 - this script runs before pip can check
        sys.exit("Watermelon Playground needs Python 3.15 or newer.")
    # Only now, because a Python too old to have it must get as far as that message.
    import tomllib

    create(ENVIRONMENT)
    install("app", (ROOT / "requirements.txt").read_text().split())
    link_library(ENVIRONMENT)
    command = ["playground.launch", *arguments]
    if arguments and (task := arguments[0]) in TASKS:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        install(task, project["dependency-groups"][task])
        command = [TASKS[task], *arguments[1:]]
    # The folder to export to is named from where the user stands.
    if arguments[:1] != ["export"]:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), "-m", *command])
    return subprocess.call([str(PYTHON), "-m", *command])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
