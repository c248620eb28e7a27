"""Derive command-line options from the fields of `Settings`."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click


class SettingsCommand(click.Command):
    """A command that has an option for each setting, and receives them as one `settings` argument."""

    setting_names: Collection[str] | None = None
    """None for all settings."""

    @cached_property
    def _setting_options(self) -> list[click.Option]:
        # Imported here, since pydantic would slow down `tabql --help`.
        from tabql.core.settings import Settings

        return [
            _build_option(name, field.annotation, field.description)
            for name, field in Settings.model_fields.items()
            if self.setting_names is None or name in self.setting_names
        ]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own_parameters, help_option = super().get_params(ctx)
        return [*own_parameters, *self._setting_options, help_option]

    def invoke(self, ctx: click.Context) -> Any:
        from tabql.core.settings import load_settings

        values = {str(option.name): ctx.params.pop(str(option.name)) for option in self._setting_options}
        ctx.params["settings"] = load_settings(**values)
        return super().invoke(ctx)


class StoreCommand(SettingsCommand):
    """A command that calls no model."""

    setting_names = ("home",)


def _build_option(name: str, annotation: Any, help_text: str | None) -> click.Option:
    flag = name.replace("_", "-")
    value_type = get_args(annotation)[0] if get_origin(annotation) in (Union, UnionType) else annotation
    if value_type is bool:
        return click.Option([f"--{flag}/--no-{flag}"], default=None, help=help_text)
    if get_origin(value_type) is Literal:
        return click.Option([f"--{flag}"], type=click.Choice(get_args(value_type)), help=help_text)
    click_types = {int: int, float: float, Path: click.Path(file_okay=False)}
    return click.Option([f"--{flag}"], type=click_types.get(value_type, str), help=help_text)
