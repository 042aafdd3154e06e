"""Where the dashboard's own files and its visitors' work lie."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the dashboard inside the package; a checkout has it beside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLE_FOLDER = APP_FOLDER / "sample_data"

# How `coclust app WORKSPACE` tells the server which file its visitors start from.
WORKSPACE_FILE_VARIABLE = "COCLUST_WORKSPACE_FILE"


def workspaces_folder() -> Path:
    home = os.environ.get("COCLUST_HOME") or user_data_path("coclust-explorer", False)
    return Path(home) / "workspaces"
