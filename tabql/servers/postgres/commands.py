"""The statements that the server implements itself: transactions, settings, cursors and COPY.

The database cannot change while it is served, so a transaction tracks only settings and cursors.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pg_mimic.errors import PgError

from tabql.servers.postgres.copy_encoder import CopyEncoder
from tabql.servers.postgres.copy_parser import parse_copy
from tabql.servers.postgres.errors import FEATURE_NOT_SUPPORTED, SYNTAX_ERROR
from tabql.servers.postgres.lexer import Token, join_tokens, tokenize_sql
from tabql.servers.postgres.rows import ALL_ROWS, Column, RowStream
from tabql.servers.postgres.session import Session

IDLE, IN_TRANSACTION, FAILED = b"I", b"T", b"E"
_SETTINGS_BY_PHRASE = {
    "time zone": "timezone",
    "transaction isolation level": "transaction_isolation",
    "session authorization": "session_authorization",
    "names": "client_encoding",
    "schema": "search_path",
}
_END_KEYWORDS = ("commit", "end", "rollback", "abort")


@dataclass(frozen=True)
class CommandResult:
    tag: str
    """The CommandComplete tag. The row count is appended if there are `rows`."""
    rows: RowStream | None = None
    copy_encoder: CopyEncoder | None = None

    @property
    def columns(self) -> list[Column] | None:
        """The columns of the RowDescription. COPY has none."""
        return self.rows.columns if self.rows and not self.copy_encoder else None


@dataclass
class _Savepoint:
    name: str | None
    """None for the start of the transaction."""
    variables: dict[str, str]
    shadowed_variables: dict[str, str] = field(default_factory=dict)


class CommandExecutor:
    def __init__(self, session: Session, deallocate_statement: Callable[[str | None], None]) -> None:
        """`deallocate_statement` drops the named prepared statement, or all of them for None."""
        self.status = IDLE
        self._session, self._deallocate_statement = session, deallocate_statement
        self._savepoints: list[_Savepoint] = []
        self._shadowed_variables: dict[str, str] = {}
        """The values that SET LOCAL replaced, to restore at the end of the transaction."""
        self._cursors: dict[str, RowStream] = {}
        self._holdable_cursors: set[str] = set()
        self._handlers: dict[str, Callable[[list[Token]], CommandResult]] = {
            **dict.fromkeys(("begin", "start"), self._begin_transaction),
            **dict.fromkeys(_END_KEYWORDS, self._end_transaction),
            **dict.fromkeys(("set", "reset"), self._set_variable),
            **dict.fromkeys(("deallocate", "discard"), self._discard_state),
            "savepoint": self._create_savepoint,
            "release": self._release_savepoint,
            "declare": self._declare_cursor,
            "close": self._close_cursor,
            "copy": self._copy_to_stdout,
            "unlisten": lambda _: CommandResult("UNLISTEN"),  # Connection pools send it; LISTEN is not supported.
        }

    def execute_statement(self, sql: str) -> CommandResult:
        tokens = self._tokenize_statement(sql)
        if handler := self._handlers.get(tokens[0].word):
            return handler(tokens)
        rows = self._get_builtin_rows(tokens) or self._session.run_query(sql)
        return CommandResult("FETCH" if tokens[0].word == "fetch" else "SELECT", rows)

    def describe_statement(self, sql: str) -> list[Column] | None:
        tokens = self._tokenize_statement(sql)
        if tokens[0].word in self._handlers:
            return None
        return rows.columns if (rows := self._get_builtin_rows(tokens)) else self._session.describe_query(sql)

    def get_cursor(self, name: str) -> RowStream:
        if name not in self._cursors:
            raise PgError("34000", f"There is no cursor or portal named {name!r}.")
        return self._cursors[name]

    def _tokenize_statement(self, sql: str) -> list[Token]:
        tokens = tokenize_sql(sql)
        if self.status == FAILED and tokens[0].word not in _END_KEYWORDS:
            raise PgError("25P02", "The transaction has failed, so statements are ignored until ROLLBACK.")
        return tokens

    def _get_builtin_rows(self, tokens: list[Token]) -> RowStream | None:
        if tokens[0].word == "fetch":
            return self._fetch_rows(tokens)
        if tokens[0].word == "show":  # A SHOW that names no setting goes to DuckDB, as SHOW TABLES does.
            name, rest = _parse_setting_name(tokens[1:])
            settings = self._session.variables
            if name == "all" and not rest:
                return RowStream.from_text_columns(name=list(settings), setting=list(settings.values()))
            if name in settings and not rest:
                return RowStream.from_text_columns(**{name: [settings[name]]})
        return None

    def _begin_transaction(self, tokens: list[Token]) -> CommandResult:
        if self.status == IDLE:
            self.status, self._savepoints = IN_TRANSACTION, [_Savepoint(None, self._session.variables)]
        return CommandResult("BEGIN")

    def _end_transaction(self, tokens: list[Token]) -> CommandResult:
        words = [token.word for token in tokens]
        if "to" in words:
            del self._savepoints[self._find_savepoint(tokens[-1].value) + 1 :]
            savepoint = self._savepoints[-1]
            self.status, self._session.variables = IN_TRANSACTION, savepoint.variables
            self._shadowed_variables = dict(savepoint.shadowed_variables)
            return CommandResult("ROLLBACK")
        is_committed = words[0] in ("commit", "end") and self.status != FAILED
        if self._savepoints:
            committed = self._session.variables | self._shadowed_variables
            self._session.variables = committed if is_committed else self._savepoints[0].variables
        for name in self._cursors.keys() - self._holdable_cursors:
            self._cursors.pop(name).close()
        self.status, self._savepoints, self._shadowed_variables = IDLE, [], {}
        if words[-2:] == ["and", "chain"]:
            self._begin_transaction(tokens)
        return CommandResult("COMMIT" if is_committed else "ROLLBACK")

    def _create_savepoint(self, tokens: list[Token]) -> CommandResult:
        if self.status == IDLE:
            raise PgError("25P01", "SAVEPOINT needs a transaction.")
        self._savepoints.append(_Savepoint(tokens[-1].value, self._session.variables, dict(self._shadowed_variables)))
        return CommandResult("SAVEPOINT")

    def _release_savepoint(self, tokens: list[Token]) -> CommandResult:
        del self._savepoints[self._find_savepoint(tokens[-1].value) :]
        return CommandResult("RELEASE")

    def _find_savepoint(self, name: str) -> int:
        indexes = [index for index, savepoint in enumerate(self._savepoints) if savepoint.name == name]
        if not indexes:
            raise PgError("3B001", f"There is no savepoint named {name!r}.")
        return indexes[-1]

    def _set_variable(self, tokens: list[Token]) -> CommandResult:
        session, (verb, scope, following, *_) = self._session, [*(token.word for token in tokens), "", ""]
        has_scope = scope in ("session", "local") and following != "authorization"
        name, rest = _parse_setting_name(tokens[2:] if has_scope else tokens[1:])
        if (verb, name) == ("reset", "all"):
            session.variables = session.defaults
        elif name not in ("transaction", "transaction_isolation", "characteristics"):  # No mode changes a result.
            arguments = [token for token in rest if token.word not in ("=", "to", ",")]
            is_default = verb == "reset" or [token.word for token in arguments] in (["default"], ["local"])
            value = ", ".join(token.value if token.text[0] in "'\"" else token.text.strip() for token in arguments)
            previous = session.variables
            session.set_variable(name, session.defaults.get(name, "") if is_default else value.replace("-, ", "-"))
            if scope != "local":
                self._shadowed_variables.pop(name, None)
            elif self.status == IDLE:
                session.variables = previous
            else:
                self._shadowed_variables.setdefault(name, previous[name])
        return CommandResult(verb.upper())

    def _discard_state(self, tokens: list[Token]) -> CommandResult:
        verb, target = tokens[0].word, tokens[-1]
        if verb == "deallocate":
            self._deallocate_statement(None if target.word == "all" else target.value)
        elif target.word == "all":
            self._deallocate_statement(None)
            self._close_cursor(tokens)
            self._session.variables = self._session.defaults
        return CommandResult(f"{verb.upper()} ALL" if target.word == "all" else verb.upper())

    def _declare_cursor(self, tokens: list[Token]) -> CommandResult:
        words = [token.word for token in tokens]
        if "for" not in words[3:-1]:
            raise PgError(SYNTAX_ERROR, "Expected DECLARE name CURSOR FOR query.")
        for_index, name = words.index("for", 3), tokens[1].value
        options = " ".join(words[2:for_index])
        if "binary" in options:
            raise PgError(FEATURE_NOT_SUPPORTED, "Binary cursors are not supported.")
        if name in self._cursors:
            raise PgError("42P03", f"The cursor {name!r} is already open.")
        self._cursors[name] = self._session.run_query(join_tokens(tokens[for_index + 1 :]))
        (self._holdable_cursors.add if "with hold" in options else self._holdable_cursors.discard)(name)
        return CommandResult("DECLARE CURSOR")

    def _fetch_rows(self, tokens: list[Token]) -> RowStream:
        direction = "".join(token.word + " " for token in tokens[1:-1])
        match = re.fullmatch(r"(?:next |forward )?(?:(all|[1-9]\d*) )?(?:from |in )?", direction)
        if match is None:
            raise PgError(FEATURE_NOT_SUPPORTED, "Cursors only move forward: FETCH [count | ALL] FROM name.")
        return self.get_cursor(tokens[-1].value).take_rows(ALL_ROWS if match[1] == "all" else int(match[1] or 1))

    def _close_cursor(self, tokens: list[Token]) -> CommandResult:
        for name in list(self._cursors) if tokens[-1].word == "all" else [tokens[-1].value]:
            self.get_cursor(name).close()
            del self._cursors[name]
        return CommandResult("CLOSE CURSOR")

    def _copy_to_stdout(self, tokens: list[Token]) -> CommandResult:
        query, options = parse_copy(tokens)
        rows = self._session.run_query(query)
        try:
            return CommandResult("COPY", rows, CopyEncoder(options, rows.columns))
        except PgError:
            rows.close()
            raise


def _parse_setting_name(tokens: list[Token]) -> tuple[str, list[Token]]:
    """Return the name of the setting that `tokens` start with, and the remaining tokens."""
    for phrase, name in _SETTINGS_BY_PHRASE.items():
        words = phrase.split()
        if [token.word for token in tokens[: len(words)]] == words:
            return name, tokens[len(words) :]
    if not tokens:
        raise PgError(SYNTAX_ERROR, "Expected the name of a setting.")
    return tokens[0].value.lower(), tokens[1:]
