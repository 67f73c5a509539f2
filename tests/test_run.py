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
