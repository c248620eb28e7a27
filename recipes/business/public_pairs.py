"""Fill a shard with the training questions on one database of the public sets."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.evaluation.case_context import build_case_context
from tabql.generation.sql_prompt import build_sql_prompt
from tabql.readers.json_lines import read_json_lines
from tabql.service.service import Service
from tabql.training.data_directory import Example
from tabql.utils.quoting import quote_identifier, quote_literal

from .placeholder_rows import Grid, fill_grids
from .public_completions import build_completion
from .shards import Pair, Shard, open_service

SET_DIRECTORIES = {
    "spider": "spider",
    "spider_rest": "spider_rest/spider",
    "bird_rows": "bird_rows/spider",
    "bird_schemas": "bird_schemas/spider",
}
"""Only sets whose licence allows training."""


@dataclass
class PublicDatabase:
    grids: dict[str, Grid] = field(default_factory=dict)
    records: list[dict[str, Any]] = field(default_factory=list)

    @property
    def has_rows(self) -> bool:
        return any(grid["rows"] for grid in self.grids.values())


def load_public_databases(data_directory: Path) -> dict[str, PublicDatabase]:
    """Return the databases of the train splits. spider and spider_rest share theirs."""
    databases: defaultdict[str, PublicDatabase] = defaultdict(PublicDatabase)
    for set_name, relative_path in SET_DIRECTORIES.items():
        directory, family = data_directory / relative_path, set_name.partition("_")[0]
        if not (paths := sorted(directory.glob("questions.jsonl*"))):
            raise InputError(f"There is no questions.jsonl in {directory}.")
        for _, record in read_json_lines(paths[0]):
            if record["split"] == "train":
                databases[f"{family}-{record['database']}"].records.append(record | {"set": set_name})
        for _, grid in read_json_lines(next(directory.glob("tables.jsonl*"))):
            if (name := f"{family}-{grid['database']}") in databases:
                databases[name].grids[grid["id"]] = grid | {"context": None}
    return dict(databases)


def convert_pairs(shard: Shard, source: PublicDatabase, output_directory: Path) -> None:
    """Every question is asked over its whole database."""
    rng, path, grids = shard.create_rng("pairs"), shard.reset_database_path(output_directory), [*source.grids.values()]
    records = rng.sample(source.records, min(shard.pair_limit, len(source.records)))
    if not source.has_rows:
        grids = fill_grids(grids, (record["sql"] for record in records), rng)
    tables = tuple(quote_identifier(grid["title"]) for grid in grids)
    with stage_tables(Case("", "", tables, grids=tuple(grids))) as staged:
        staged.fetch_rows(f"ATTACH {quote_literal(str(path))} AS output; COPY FROM DATABASE memory TO output")
    base_case = Case("", "", tables, set="spider", database=str(path))
    # Placeholder rows must not appear in prompts.
    with open_service(base_case, output_directory, as_of=shard.as_of, send_values=source.has_rows) as (
        service,
        database,
    ):
        _teach_foreign_keys(grids, service, database, tables)
        for record in records:
            case = replace(
                base_case,
                id=f"{record['set']}-{record['id']}",
                question=" ".join(record["question"].split()),
                answer=tuple(record["answer"]) if source.has_rows else None,
                sql=record["sql"],
                type=record["set"],
                record=record | {"database": shard.name},
            )
            with shard.count_rejection():
                context = build_case_context(service, case, database)
                completion = build_completion(case, context, service.settings)
                example = Example(prompt=list(build_sql_prompt(context, is_tuned=True)), completion=completion)
                shard.pairs.append(Pair(case=case, example=example, is_replayable=source.has_rows))


def _teach_foreign_keys(grids: list[Grid], service: Service, database: Database, tables: tuple[str, ...]) -> None:
    """Teach the set's foreign keys that were not inferred, since the staged tables declare none."""
    schema, teacher = service.build_context(database, tables, "").schema, service.create_teacher(database, tables)
    joined = {(join.table, column) for join in schema.joins for column in join.columns}
    tables_by_name = {table.source.name.lower(): table for table in schema.tables}
    for grid in grids:
        table = tables_by_name[grid["title"].lower()]
        for key in grid["foreign_keys"]:
            column = table.get_column(key["column"])
            if column and key["references"] and (table.alias, column.name) not in joined:
                sides = ((grid["title"], key["column"]), (key["table"], key["references"]))
                with suppress(InputError):  # The referenced column is missing, or is not unique.
                    teacher.add_relationship(" = ".join(".".join(map(quote_identifier, side)) for side in sides))
