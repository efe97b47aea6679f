"""Figures from priors that never saw the repository that they are tried on."""

import json
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np
from evidence import Example, engine
from network import Batch, Floats, Network
from prior import chances
from tasks import Json

#: The first features of a value, as src/completion/prior/combiners.rs orders them.
COMBINERS = ["exponential", "average", "max", "greedy"]
Figures = dict[str, dict[str, list[float]]]


def figures() -> Figures:
    return defaultdict(lambda: defaultdict(list))


def compare_combiners(exact: Network, examples: list[Example], into: Figures) -> None:
    """On cells that hold labels, as in the paper."""
    tables = [example.values for example in examples if len(example.values) and not example.numeric]
    batch = Batch.of(tables, [])
    columns: dict[str, Floats] = {name: batch.rows[:, 1 + at] for at, name in enumerate(COMBINERS)}
    columns["trained"] = chances(batch, exact.layers(batch)[-1])
    for name, column in columns.items():
        for table, said in zip(tables, np.split(column, batch.starts[1:]), strict=True):
            right, chance = float(table[said.argmax(), 0]), float(said.max())
            into[name]["exact"].append(right)
            into[name]["brier"].append((chance - right) ** 2)
            into[name]["sure"].append(chance >= 0.9)
            into[name]["rightWhenSure"].extend([right] * (chance >= 0.9))


class Served:
    """The native engine with one fold's weights, in the shape that the benchmark's scorer calls."""

    def __init__(self, weights: Path) -> None:
        self.child = subprocess.Popen(
            [engine(), "serve", weights], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def call(self, _call: str, request: Json) -> SimpleNamespace:
        assert self.child.stdin and self.child.stdout
        print(json.dumps({"request": request}), file=self.child.stdin, flush=True)
        return SimpleNamespace(**{"result": {}, "error": None, **json.loads(self.child.stdout.readline())})


def score(scorer: ModuleType, weights: Path, sources: list[Json], into: Figures) -> None:
    served = Served(weights)
    with served.child:
        for source in sources:
            for name, value in scorer.measure(served, source, False):
                for suite in ("all", source["suite"]):
                    into[suite][name].append(value)


def show(report: Figures) -> None:
    for group, measures in sorted(report.items()):
        means = (
            f"{name}={statistics.fmean(values):.3f}"
            for name, values in sorted(measures.items())
            if name != "ms" and values
        )
        print(f"{group:12}", *means)
