"""Read a JSON Lines file, with the line number in every error."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabql.core.errors import InputError


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object with its line number."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
        try:
            for line_number, line in enumerate(lines, 1):
                if line.strip():
                    record = json.loads(line)
                    if not isinstance(record, dict):
                        raise InputError(f"{path}, line {line_number}: expected a JSON object.")
                    yield line_number, record
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {line_number}: not JSON ({error.msg}).") from error
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not UTF-8 text.") from error
