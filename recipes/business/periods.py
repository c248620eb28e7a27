"""Choose a period, in words and as the argument of `in_period`."""

import random
import re
from dataclasses import dataclass
from datetime import date, timedelta

from .wording import choose_wording, load_wording


@dataclass(frozen=True)
class Period:
    text: str
    argument: str
    near_miss: str

    @property
    def is_relative(self) -> bool:
        return not re.fullmatch(r"[-.\dQH]+", self.argument)


def choose_period(as_of: date, tag: str, rng: random.Random, language: str = "") -> Period:
    """`tag` selects among the entries of periods.yaml, and an empty one allows all."""
    english = load_wording("periods")
    wording = load_wording(f"languages/{language}") if language else english
    entries = {key: entry for key, entry in english["periods"].items() if key in wording["periods"]}
    keys = [key for key, entry in entries.items() if not tag or tag in entry["tags"]]
    [key] = rng.choices(keys, [entries[key].get("weight", 1) for key in keys])
    start = as_of - timedelta(rng.randint(125, 700))
    end = start + timedelta(rng.randint(4, 120))
    quarter, month_names = (start.month + 2) // 3, wording["month_names"]
    first_day = rng.choice([1, 1, 5, 10, 15])
    values = {
        "start": start,
        "end": end,
        "year": start.year,
        "previous_year": start.year - 1,
        "month": month_names[start.month - 1],
        "end_month": month_names[end.month - 1],
        "month_key": english["month_names"][start.month - 1].lower(),
        "month_number": f"{start.month:02}",
        "quarter": quarter,
        "quarter_ordinal": english["ordinals"][quarter - 1],
        "half": (quarter + 1) // 2,
        "half_ordinal": english["ordinals"][(quarter - 1) // 2],
        "first_day": first_day,
        "last_day": rng.choice([day for day in (7, 10, 15, 20, 25, 28) if day > first_day]),
        "day_count": rng.choice([7, 10, 14, 28, 30, 30, 45, 60, 90]),
        "count": rng.choice([2, 3, 3, 4, 6, 6, 8, 12]),
    }
    lines = wording["periods"][key] if language else entries[key]["wordings"]
    return Period(*(text.format_map(values) for text in (choose_wording(lines, rng), key, entries[key]["near_miss"])))
