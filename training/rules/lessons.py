"""Puts tasks to the engine in the ways that people give examples, and keeps what the ranker saw."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine import Engine, Json
from model import Lesson

MOST_CORRECTIONS = 2


@dataclass
class Source:
    """One of the scorer's tasks, and how much it counts."""

    task: Any
    repository: str
    weight: float
    real: bool


def request_for(source: Source, looks: dict[int, int]) -> Json:
    """`looks` has the format that the user gave each row, or 0 where they rejected it."""
    task = source.task
    return {
        "grid": {"values": task.values, "numberFormats": task.number_formats},
        "column": task.source["column"],
        "examples": [{"row": row, "format": task.styles[f]} for row, f in sorted(looks.items()) if f],
        "rejected": [row for row, f in looks.items() if not f],
        "today": task.source.get("today", 46389),
    }


def lessons(engine: Engine, source: Source) -> Iterator[Lesson]:
    task, rng = source.task, random.Random(source.task.source["id"])

    def lesson(looks: dict[int, int], weight: float, *, painted: bool = False, has_rule: bool = True) -> Lesson:
        formats = dict.fromkeys(f for _, f in sorted(looks.items()) if f)
        wanted = [task.rows_of[f] for f in formats] if has_rule else []
        trace = engine.call("trace", {"request": {**request_for(source, looks), "painted": painted}, "wanted": wanted})
        return Lesson.of(trace.result, source.weight * weight, with_words=source.real)

    def marked(rows: list[int]) -> dict[int, int]:
        return {row: task.wanted[row] for row in rows}

    coloured = task.first(len(task.wanted))
    for count, weight in [(1, 1.0), (2, 0.3), (3, 1.0), (5, 0.7)]:
        if len(task.first(count - 1)) < len(coloured):
            yield lesson(marked(task.first(count)), weight)
    for count, weight in [(rng.choice([1, 2]), 0.1), (3, 0.3)]:
        if len(task.first(count)) < len(coloured):
            yield lesson(marked(task.scattered(count)), weight)

    rows = task.first(1)
    for _ in range(MOST_CORRECTIONS if source.real else 0):
        best = engine.call("learnRules", request_for(source, marked(rows))).result["suggestions"][:1]
        if not (wrong := [row for s in best for row in task.mistakes(s) if row not in rows]):
            break
        rows.append(wrong[0])
        yield lesson(marked(rows), 0.4)

    # A column painted throughout: by the rule, with a slip or two, or at random.
    records = range(len(task.wanted) - len(task.source["values"]), len(task.wanted))
    if len(coloured) >= 4 and len(records) <= 300:
        looks, way = marked(coloured), rng.random()
        if way < 0.3:
            looks = dict(zip(rng.sample(records, len(looks)), looks.values(), strict=True))
        elif way < 0.6:
            for slip in rng.sample(records, min(rng.randint(1, 2), len(coloured) // 8)):
                if looks.pop(slip, None) is None:
                    looks[slip] = task.wanted[coloured[0]]
        if len(coloured) < len(records) or way >= 0.3:
            yield lesson(looks, 0.3, painted=True, has_rule=way >= 0.3)
