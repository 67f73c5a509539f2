"""The environment that run.py sets up."""

import subprocess
import venv

import run


def test_its_python_imports_core_from_another_folder(tmp_path):
    clone = tmp_path / "西瓜 clone"
    (clone / "core").mkdir(parents=True)
    (clone / "core" / "__init__.py").write_text("print('found')")
    venv.create(clone / ".venv")
    command = [clone / run.PYTHON.relative_to(run.ROOT), "-E", "-c", "import core"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode
    run.link_library(clone / ".venv")
    assert subprocess.check_output(command, cwd=tmp_path).strip() == b"found"


def test_an_environment_from_an_older_python_is_made_again_and_a_current_one_is_kept(tmp_path):
    (tmp_path / "pyvenv.cfg").write_text("home = /usr/bin\nversion = 3.11.7\n")
    (record := tmp_path / "installed-app.txt").write_text("numpy")
    run.create(tmp_path)
    assert not record.exists() and "3.11.7" not in (tmp_path / "pyvenv.cfg").read_text()
    record.write_text("numpy")
    run.create(tmp_path)
    assert record.exists()
