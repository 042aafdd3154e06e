"""Command-line options for the settings, made from their declarations."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from coclust.methods import METHOD_PARAMETERS, METHODS
from coclust.parameters import Parameter
from coclust.settings import PARAMETERS, Settings

F = TypeVar("F", bound=Callable[..., Any])


def setting_options(without: Collection[str] = ()) -> Callable[[F], F]:
    """Add an option for each setting. `given_settings` picks out those that were typed."""

    def decorate(function: F) -> F:
        for parameter in reversed(PARAMETERS.values()):
            if parameter.name not in without:
                function = _option(parameter)(function)
        return function

    return decorate


def given_settings(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in options.items()
        if name in PARAMETERS and value is not None and value != ()
    }


def settings_from(options: dict[str, Any]) -> tuple[Settings, list[str]]:
    """The settings, and a note on each typed option that the chosen method has no use for."""
    given = given_settings(options)
    for name, value in given.items():
        PARAMETERS[name].check(value)
    settings = Settings.of(**given)
    return settings, [
        f"{PARAMETERS[name].option} has no effect on {settings.method}; it is for {_users(name)}."
        for name in given
        if name not in settings.flat()
    ]


def _users(name: str) -> str:
    parameter = METHOD_PARAMETERS[name]
    return ", ".join(each.name for each in METHODS.values() if parameter in each.parameters)


def _option(parameter: Parameter) -> Callable[[F], F]:
    name, default = parameter.option, parameter.default
    if parameter.kind is tuple:
        described = f"{parameter.help} Repeat it for each word."
        return click.option(name, multiple=True, metavar="WORD", help=described)
    if parameter.kind is bool:
        described = f"{parameter.help} [default: {'on' if default else 'off'}]"
        return click.option(f"{name}/--no-{name[2:]}", default=None, help=described)
    return click.option(
        name,
        type=parameter.kind,
        metavar=f"[{'|'.join(parameter.choices)}]" if parameter.choices else None,
        help=f"{parameter.help} [default: {'automatic' if default in (None, '') else default}]",
    )
