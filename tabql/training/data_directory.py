"""The directory that `tabql train data` writes and the later stages read."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from tabql.batch.cases import Case
from tabql.core.errors import InputError
from tabql.readers.json_lines import read_json_lines
from tabql.utils.atomic import write_atomically

PARTS = ("train", "calibrate", "test")
_CASE_ADAPTER = TypeAdapter(Case)
_EXAMPLES_FILE = "examples.jsonl"


class Example(BaseModel):
    path: str = "program"
    """`program`, `refinement` or `thinking`."""
    prompt: list[dict[str, str]] = Field(min_length=1)
    completion: str = Field(min_length=1)


def split_by_table(cases: Sequence[Case], held_out_share: float, seed: int) -> dict[str, list[Case]]:
    groups = sorted({case.group for case in cases})
    random.Random(seed).shuffle(groups)
    # Tables in each held-out part. With fewer than three tables it is 0.
    count = min(max(1, round(len(groups) * held_out_share / 2)), (len(groups) - 1) // 2) if held_out_share else 0
    part_by_group = dict.fromkeys(groups[:count], "test") | dict.fromkeys(groups[count : 2 * count], "calibrate")
    return {part: [case for case in cases if part_by_group.get(case.group, "train") == part] for part in PARTS}


@dataclass(frozen=True)
class DataDirectory:
    path: Path

    def write_cases(self, part: str, cases: Sequence[Case]) -> None:
        self._write_lines(f"{part}.jsonl", [_CASE_ADAPTER.dump_json(case) for case in cases])

    def write_examples(self, examples: Sequence[Example]) -> None:
        self._write_lines(_EXAMPLES_FILE, [example.model_dump_json().encode() for example in examples])

    def read_cases(self, part: str) -> list[Case]:
        return self._read_items(f"{part}.jsonl", _CASE_ADAPTER)

    def read_examples(self) -> list[Example]:
        examples = self._read_items(_EXAMPLES_FILE, TypeAdapter(Example))
        if not examples:
            raise InputError(
                f"{self.path / _EXAMPLES_FILE} has no examples. Try a stronger teacher, or questions with SQL."
            )
        return examples

    def _write_lines(self, filename: str, lines: list[bytes]) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        with write_atomically(self.path / filename) as temporary_path:
            temporary_path.write_bytes(b"".join(line + b"\n" for line in lines))

    def _read_items(self, filename: str, adapter: TypeAdapter[Any]) -> list[Any]:
        path, items = self.path / filename, []
        if not path.is_file():
            raise InputError(f"There is no {path}. `tabql train data` writes it.")
        for line, record in read_json_lines(path):
            try:
                items.append(adapter.validate_python(record))
            except ValidationError as error:
                detail = error.errors()[0]
                raise InputError(
                    f"{path}, line {line}: {'.'.join(map(str, detail['loc']))}: {detail['msg']}."
                ) from error
        return items
