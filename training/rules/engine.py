"""The rule learner as a child process, with the interface of the scorer's own engines."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ROOT = Path(__file__).parents[2]


@dataclass
class Reply:
    result: Json
    ms: float
    error: None = None


@cache
def program() -> Path:
    subprocess.run(["cargo", "build", "-q", "--profile", "quick", "--example", "rules-engine"], cwd=ROOT, check=True)
    return ROOT / "target/quick/examples/rules-engine"


class Engine:
    def __init__(self, weights: str, *, trees: bool = True, breadth: int = 1) -> None:
        self.child = subprocess.Popen([program()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        reply = self.call("useRanker", {"weights": weights, "trees": trees, "breadth": breadth})
        self.weights: list[tuple[str, list[float]]] = reply.result["weights"]

    def call(self, call: str, request: Json) -> Reply:
        assert self.child.stdin and self.child.stdout
        print(json.dumps({"call": call, "request": request}), file=self.child.stdin, flush=True)
        return Reply(**json.loads(self.child.stdout.readline()))
