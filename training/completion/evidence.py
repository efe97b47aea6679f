"""The evidence about each target, as the engine computes it."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from network import Floats
from tasks import Task

ROOT = Path(__file__).parents[2]


@dataclass
class Example:
    task: Task
    numeric: bool
    #: For each value that a predictor names: whether it is right, then its features.
    values: Floats
    #: For each estimate: the truth less it, the unit of its interval, then its features.
    estimates: Floats

    @property
    def weight(self) -> float:
        """The many targets of one task say less than as many from different tasks."""
        return float(min(1, (3 / len(self.task.targets)) ** 0.25))


@cache
def engine() -> str:
    """Builds engine.rs, and gives the program's path."""
    build = ["cargo", "build", "--profile", "quick", "--example", "completion-trainer", "--message-format", "json"]
    messages = subprocess.run(build, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return str(next(path for message in messages if (path := json.loads(message).get("executable"))))


def examples_of(tasks: list[Task]) -> list[Example]:
    lines = "\n".join(task.line() for task in tasks).encode()
    floats = np.frombuffer(
        subprocess.run([engine(), "examples"], input=lines, stdout=subprocess.PIPE, check=True).stdout, "<f4"
    )
    examples, at = [], 0
    while at < len(floats):
        task, numeric, tables = tasks[int(floats[at])], bool(floats[at + 1]), []
        at += 2
        for _ in range(2):
            height, width = int(floats[at]), int(floats[at + 1])
            tables.append(floats[at + 2 : at + 2 + height * width].reshape(height, width))
            at += 2 + height * width
        examples.append(Example(task, numeric, *tables))
    return examples
