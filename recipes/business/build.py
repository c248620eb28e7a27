"""Write a data directory for `tabql train sft`. A run resumes after the schemas that it has finished."""

import time
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from tabql.training.data_directory import PARTS, DataDirectory
from tabql.utils.atomic import write_atomically

from .domain_files import list_domains
from .generated_pairs import generate_pairs
from .public_pairs import convert_pairs, load_public_databases
from .report import format_report
from .shards import Shard

Job = tuple[Shard, Callable[[Shard], None]]
HELD_OUT_DOMAINS = {"bakery": "calibrate", "law_firm": "calibrate", "telecom": "calibrate", "recruiting": "test"}


def iter_generated_jobs(output_directory: Path, seed: int, schema_count: int, pair_limit: int) -> Iterator[Job]:
    parts = {domain: HELD_OUT_DOMAINS.get(domain, "train") for domain in list_domains()}
    for index in range(schema_count):
        variant, domain_index = divmod(index, len(parts))
        domain, part = list(parts.items())[domain_index]
        others = [other for other in parts if other != domain and parts[other] == part]
        fill = partial(generate_pairs, domain=domain, other_domains=others, output_directory=output_directory)
        yield Shard(name=f"{domain}-{variant}", part=part, seed=seed, pair_limit=pair_limit), fill


def iter_public_jobs(data_directory: Path, output_directory: Path, seed: int, pair_limit: int) -> Iterator[Job]:
    for name, source in sorted(load_public_databases(data_directory).items()):
        # The databases that recipes/default holds out, so that the shipped adapters have not seen them either.
        remainder = zlib.crc32(name.partition("-")[2].encode()) % 18
        part = {0: "test", 6: "calibrate", 12: "calibrate"}.get(remainder, "train") if source.has_rows else "train"
        fill = partial(convert_pairs, source=source, output_directory=output_directory)
        yield Shard(name=name, part=part, seed=seed, pair_limit=pair_limit, is_public=True), fill


def load_or_build_shard(shard: Shard, fill: Callable[[Shard], None], output_directory: Path) -> Shard:
    path = output_directory / "shards" / f"{shard.name}.json"
    if path.exists():
        stored = Shard.model_validate_json(path.read_bytes())
        if (stored.seed, stored.pair_limit) != (shard.seed, shard.pair_limit):
            raise click.ClickException(f"{path} was built with another seed or pair limit. Pass another directory.")
        return stored
    start_time = time.process_time()
    fill(shard)
    shard.cpu_seconds = time.process_time() - start_time
    path.parent.mkdir(exist_ok=True)
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(shard.model_dump_json(), "utf-8")
    click.echo(f"{shard.name}: {len(shard.pairs)} pairs in {shard.cpu_seconds:.1f} CPU seconds", err=True)
    return shard


def write_data_directory(shards: list[Shard], output_directory: Path) -> None:
    directory = DataDirectory(output_directory)
    for part in PARTS:
        directory.write_cases(part, [p.case for s in shards if s.part == part for p in s.pairs if p.is_replayable])
    directory.write_examples([pair.example for shard in shards if shard.part == "train" for pair in shard.pairs])
    failures = (f"{shard.name}: {failure}\n" for shard in shards for failure in shard.failures)
    (output_directory / "failures.log").write_text("".join(failures), "utf-8")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("output_directory", type=click.Path(file_okay=False, path_type=Path))
@click.option("--data", type=click.Path(exists=True, file_okay=False, path_type=Path), help="The public sets.")
@click.option("--schemas", default=210, type=click.IntRange(0), help="The number of generated schemas.")
@click.option("--pairs", default=170, type=click.IntRange(1), help="Pairs for each generated schema.")
@click.option("--public-pairs", default=1000, type=click.IntRange(1), help="Questions read for each public database.")
@click.option("--seed", default=0)
def main(output_directory: Path, data: Path | None, schemas: int, pairs: int, public_pairs: int, seed: int) -> None:
    jobs = list(iter_generated_jobs(output_directory, seed, schemas, pairs))
    jobs += iter_public_jobs(data, output_directory, seed, public_pairs) if data else []
    shards = [load_or_build_shard(shard, fill, output_directory) for shard, fill in jobs]
    write_data_directory(shards, output_directory)
    click.echo(format_report(shards))


if __name__ == "__main__":
    main()
