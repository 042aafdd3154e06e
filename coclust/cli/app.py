"""`coclust app`: serve the dashboard."""

import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from coclust.errors import InputError
from coclust.paths import APP_FOLDER, WORKSPACE_FILE_VARIABLE

_HOST = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


@click.command("app")
@click.argument(
    "workspace", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
def command(workspace: Path | None, port: int | None, no_browser: bool) -> None:
    """Open the dashboard, on a WORKSPACE file if one is given."""
    from streamlit.web import cli as streamlit_cli

    if workspace:
        _check_workspace(workspace)
        os.environ[WORKSPACE_FILE_VARIABLE] = str(workspace.resolve())
    port = _free_port(port)
    if not no_browser:
        threading.Thread(target=_open_browser, args=(port,), daemon=True).start()
    streamlit_cli.main(["run", str(APP_FOLDER / "app.py"), f"--server.port={port}"])


def _check_workspace(file: Path) -> None:
    """Refuse a damaged file here, where the user who named it is looking."""
    from coclust.workspace.file import read_archive, read_file

    read_archive(read_file(file))


def _free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        with suppress(OSError), socket.create_server((_HOST, port)):
            return port
    raise InputError(f"Port {wanted or _USUAL_PORTS[0]} is not free. Choose another with --port.")


def _open_browser(port: int) -> None:
    for _ in range(600):
        with suppress(OSError), socket.create_connection((_HOST, port)):
            webbrowser.open(f"http://{_HOST}:{port}")
            return
        time.sleep(0.1)
