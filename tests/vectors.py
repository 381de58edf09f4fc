"""The vectors in tests/data, which were made by a separate implementation of the rules."""

import csv
import json
from pathlib import Path

DATA = Path(__file__).parent / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def verdicts(variant_key):
    with (DATA / "verdicts" / f"{variant_key}.csv").open() as file:
        return list(csv.DictReader(file))


def label(row):
    return f"{row['variant']}-{row['seed']}"
