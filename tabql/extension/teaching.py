"""The UDF behind ask_define, ask_verify, ask_mark and the other macros that teach."""

from collections.abc import Callable
from typing import Any

from tabql.core.errors import InputError
from tabql.extension.caller import Statement
from tabql.semantics.teacher import Teacher
from tabql.service.service import Service

_ACTIONS: dict[str, Callable[..., str]] = {
    "define": Teacher.define_term,
    "verify": Teacher.verify_question,
    "describe": Teacher.describe_name,
    "unit": Teacher.set_unit,
    "filter": Teacher.set_default_filter,
    "relate": Teacher.add_relationship,
    "instruct": Teacher.add_instruction,
    "bind": Teacher.bind_lessons,
}


def teach_row(service: Service, statement: Statement, caller: str, action: str, *arguments: Any) -> str | None:
    """`arguments` are the macro's positional arguments, and then a dict of its named ones if it has any."""
    if not statement.base_database.files_allowed:
        raise InputError(f"ask_{action}() is refused on a server. Run `tabql teach` on its host.")
    if None in arguments:
        return None
    if action == "mark":
        return service.mark_answer(arguments[0], arguments[1], statement.user)
    tables, *values = arguments
    if None in tables:
        return None
    options = values.pop() if values and isinstance(values[-1], dict) else {}
    teacher = service.create_teacher(statement.get_database(caller, tables), tables)
    return _ACTIONS[action](teacher, *values, **{name: value for name, value in options.items() if value is not None})
