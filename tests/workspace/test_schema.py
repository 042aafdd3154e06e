from dataclasses import dataclass, is_dataclass
from typing import get_args

import pytest

from coclust.settings import Settings
from coclust.workspace.records import Index
from coclust.workspace.schema import SCHEMA, is_row, stored_fields


def test_it_lists_just_the_kinds_that_a_workspace_can_hold():
    def kinds(hint):
        if (is_dataclass(hint) or is_row(hint)) and hint is not Settings:
            inner = [each for _, each in stored_fields(hint).values()]
            return {hint.__name__}.union(*map(kinds, inner))
        return set().union(*map(kinds, get_args(hint)))

    assert kinds(Index) == SCHEMA.keys()


def test_a_field_that_it_lacks_is_an_error_and_is_never_dropped():
    @dataclass
    class Call:
        verb: str
        arguments: str
        colour: str

    with pytest.raises(NotImplementedError, match="colour"):
        stored_fields(Call)
