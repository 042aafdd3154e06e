"""Set up a private environment in .venv, then open the dashboard or run the tests.

python start.py [WORKSPACE] [--port N] [--no-browser]
python start.py test [--all] [PYTEST ARGUMENTS]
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
USUAL_TESTS = ["-m", "not (slow or browser or install)", "-n", "auto", "--maxprocesses", "4"]


def install(extras: str) -> None:
    """Install the project, unless this folder's dependency list is installed already."""
    listed = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == listed:
        return
    print("Installing into .venv. This happens once, and takes a few minutes.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "pip", "install", "-e", f".{extras}"], cwd=ROOT, check=True)
    prepare()
    stamp.write_text(listed)


def test(arguments: list[str]) -> None:
    passed_on = [each for each in arguments if each != "--all"]
    install("[test]")
    for command in (
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [str(PROGRAMS / "lint-imports"), "--no-cache"],
        [PYTHON, "-m", "pytest", *([] if "--all" in arguments else USUAL_TESTS), *passed_on],
    ):
        subprocess.run(command, cwd=ROOT, check=True)


def prepare() -> None:
    """Compile the kernels and fetch the language model, so that no first fit waits for them."""
    with subprocess.Popen([PYTHON, "-m", "coclust.ui.warm_up"], cwd=ROOT):
        # Without the model the product still works, and the command has said so.
        subprocess.run([PYTHON, "-m", "coclust", "fetch"], cwd=ROOT, check=False)


def open_dashboard(arguments: list[str]) -> None:
    install("")
    command = [PYTHON, "-m", "coclust", "app", *arguments]
    if os.name != "nt":
        # Become the server, so that ending this process ends it.
        os.execv(PYTHON, command)
    subprocess.run(command, check=True)


def main(arguments: list[str]) -> None:
    if not (3, 11) <= sys.version_info < (3, 15):  # this file runs before pip can check
        sys.exit("Coclust Explorer needs Python 3.11 to 3.14. Run start.py with one of those.")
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
