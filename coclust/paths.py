"""Where the dashboard's own files lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the dashboard inside the package; a checkout has it beside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLE_FOLDER = APP_FOLDER / "sample_data"

# How `coclust app WORKSPACE` tells the server which file its visitors start from.
WORKSPACE_FILE_VARIABLE = "COCLUST_WORKSPACE_FILE"
