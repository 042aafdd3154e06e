"""Set up a private environment in .venv, then open the dashboard or run the tests.

python start.py [WORKSPACE] [--port N] [--no-browser]
python start.py test [PYTEST ARGUMENTS]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(extras: str) -> None:
    """Install the project, unless this folder's dependency list is installed already."""
    listed = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == listed:
        return
    print("Installing into .venv. This happens once, and takes a few minutes.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "pip", "install", "-e", f".{extras}"], cwd=ROOT, check=True)
    stamp.write_text(listed)


def test(pytest_arguments: list[str]) -> None:
    install("[test]")
    for command in (
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [str(PROGRAMS / "lint-imports"), "--no-cache"],
        [PYTHON, "-m", "pytest", *pytest_arguments],
    ):
        subprocess.run(command, cwd=ROOT, check=True)


def open_dashboard(arguments: list[str]) -> None:
    install("")
    command = [PYTHON, "-m", "coclust", "app", *arguments]
    if os.name != "nt":
        # Become the server, so that ending this process ends it.
        os.execv(PYTHON, command)
    subprocess.run(command, check=True)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
        sys.exit("Coclust Explorer needs Python 3.11 or later.")
    try:
        if arguments[:1] == ["test"]:
            test(arguments[1:])
        else:
            open_dashboard(arguments)
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main(sys.argv[1:])
