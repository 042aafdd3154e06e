"""workspace.json, in any released version of the format."""

from coclust.errors import InputError
from coclust.workspace import version_1, version_2
from coclust.workspace.packing import Packer
from coclust.workspace.parts import json_bytes, parse_json
from coclust.workspace.records import Index
from coclust.workspace.unpacking import Reader

INDEX_NAME = "workspace.json"
FORMAT = "coclust-workspace"
VERSION = 3

# Each turns the contents of one version into those of the next, and may add parts to the reader.
_MIGRATIONS = {1: version_1.migrated, 2: version_2.migrated}


class NewerFormat(InputError):
    """Nothing of it can be read, and nothing may be written over it."""


def read_index(data: bytes, reader: Reader) -> Index:
    node = parse_json(data)
    if node["format"] != FORMAT:
        raise ValueError("it is of another format")
    if node["version"] > VERSION:
        raise NewerFormat(
            f"This workspace is in format version {node['version']}, and this release reads "
            f"up to version {VERSION}. Install a newer Coclust Explorer to open it."
        )
    contents = node["contents"]
    for version in range(node["version"], VERSION):
        contents = _MIGRATIONS[version](contents, reader)
    return reader.decode(Index, contents)


def write_index(index: Index, packer: Packer) -> bytes:
    return json_bytes({"format": FORMAT, "version": VERSION, "contents": packer.encode(index)})
