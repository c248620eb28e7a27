"""Summarize a run."""

from collections import Counter

from .shards import Shard


def format_report(shards: list[Shard]) -> str:
    public = [shard for shard in shards if shard.is_public]
    generated = [shard for shard in shards if not shard.is_public]
    return "\n".join(_format_source(*item) for item in (("Generated", generated), ("Public", public)) if item[1])


def _format_source(title: str, shards: list[Shard]) -> str:
    kind_counts = Counter(pair.case.type for shard in shards for pair in shard.pairs)
    part_counts = Counter(shard.part for shard in shards for _ in shard.pairs)
    drop_counts = sum((shard.drop_counts for shard in shards), Counter[str]())
    kept_count, cpu_seconds = kind_counts.total(), sum(shard.cpu_seconds for shard in shards)
    return "\n".join(
        [
            f"{title}: {kept_count} pairs on {len(shards)} schemas ({', '.join(f'{n} {p}' for p, n in part_counts.items())})",
            f"  {kept_count / (kept_count + drop_counts.total()):.0%} kept, {kept_count / cpu_seconds:.1f} per CPU second",
            *(f"  {count:6} {kind}" for kind, count in kind_counts.most_common()),
            *(f"  {count:6} dropped: {reason}" for reason, count in drop_counts.most_common()),
        ]
    )
