"""Trains the rule ranker, or cross-validates it by repository. See docs/rules.md."""

import argparse
import gzip
import importlib
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from types import ModuleType

import numpy as np
from engine import ROOT, Engine, Json
from generated import generate
from lessons import Source, lessons
from model import Array, Batch

RANKER = ROOT / "src/rules/ranker"
FOLDS, GENERATED = 5, 700
WORD_FEATURES = ("Mood", "Header")
# A repository's tasks resemble one another, so together they count as the square root of their number.
# Generated tasks, and real ones too small to be scored, count for less than that again.
GENERATED_WEIGHT, SMALL_WEIGHT = 0.08, 0.5
# The pull of each weight towards the symbolic one. Features with a case for every family see few tasks in each.
PENALTY = defaultdict(lambda: 1.0, KindElsewhere=2.5, KindByVariety=3.0, KindByShare=3.0, KindAmongSeveral=3.0)


def read(path: Path) -> list[Json]:
    with gzip.open(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def is_scored(task: Json) -> bool:
    return sum(map(bool, task["formats"])) > 5


def sources(shared: Path, scorer: ModuleType) -> list[Source]:
    real = read(shared / "corpus/format-rules.jsonl.gz")
    sizes = Counter(task["source"]["repo"] for task in real)
    weights = [2 * sizes[task["source"]["repo"]] ** -0.5 * (1 if is_scored(task) else SMALL_WEIGHT) for task in real]
    sheets = [s for s in read(shared / "corpus/completion.jsonl.gz") if s["suite"] in ("sheets", "ml")]
    weighed = [*zip(real, weights, strict=True), *((task, GENERATED_WEIGHT) for task in generate(sheets, GENERATED))]
    return [Source(scorer.Task(t), t["source"]["repo"], w, n < len(real)) for n, (t, w) in enumerate(weighed)]


class Trainer:
    def __init__(self, tasks: list[Source]) -> None:
        self.tasks = tasks
        self.layout = Engine("").weights
        self.symbolic = np.array([weight for _, weights in self.layout for weight in weights])
        self.penalty = np.array([PENALTY[name] for name, weights in self.layout for _ in weights])
        self.is_word_feature = np.array([name in WORD_FEATURES for name, weights in self.layout for _ in weights])

    def text(self, weights: Array, network: Array | None = None) -> str:
        parts = np.split(weights, np.cumsum([len(cases) for _, cases in self.layout])[:-1])
        lines = [
            *zip((name for name, _ in self.layout), parts, strict=True),
            *([] if network is None else [("Attention", network)]),
        ]
        return "".join(f"{name} {' '.join(f'{round(w, 3) + 0:g}' for w in part)}\n" for name, part in lines)

    def batch(self, weights: str, tasks: list[Source], breadth: int = 1) -> Batch:
        engine = Engine(weights, breadth=breadth)
        return Batch([lesson for task in tasks for lesson in lessons(engine, task)], self.is_word_feature)

    def train(self) -> dict[str, str]:
        """The weights of each ranker. What the search keeps depends on them, so a first fit guides a second search."""
        everything = np.ones(len(self.symbolic))
        first = self.batch("", self.tasks[::2], breadth=2).fit_features(
            self.symbolic, self.symbolic, self.penalty, everything
        )
        batch = self.batch(self.text(first), self.tasks)
        weights = batch.fit_features(first, self.symbolic, self.penalty, everything)
        wordless = batch.fit_features(
            weights * ~self.is_word_feature, self.symbolic, self.penalty, ~self.is_word_feature
        )
        return {
            "learned features": self.text(wordless),
            "with embeddings": self.text(weights, batch.fit_network(weights)),
        }

    def check(self, text: str) -> None:
        """The engine must score as the trainer does, or the weights mean something else there."""
        *features, network = (np.array(line.split()[1:], dtype=float) for line in text.splitlines())
        batch = self.batch(text, [task for task in self.tasks if task.real][::20])
        scores = np.split(
            batch.scores(np.concatenate(features), batch.network()(network))[0], batch.requests.starts[1:]
        )
        for ours, lesson in zip(scores, batch.lessons, strict=True):
            np.testing.assert_allclose(ours[:-1], lesson.engine_scores, atol=0.01)


def cross_validate(tasks: list[Source], scorer: ModuleType, report: ModuleType) -> None:
    scored = [task for task in tasks if task.real and is_scored(task.task.source)]
    folds: list[list[str]] = [[] for _ in range(FOLDS)]
    for repository, _ in Counter(task.repository for task in scored).most_common():
        min(folds, key=lambda fold: sum(task.repository in fold for task in scored)).append(repository)
    figures: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for fold in folds:
        wordless = Trainer([])
        rankers = {"symbolic": wordless.text(wordless.symbolic * ~wordless.is_word_feature)}
        rankers |= Trainer([task for task in tasks if task.repository not in fold]).train()
        for (name, weights), trees in ((ranker, trees) for ranker in rankers.items() for trees in (False, True)):
            engine = Engine(weights, trees=trees)
            for source in (task.task.source for task in scored if task.repository in fold):
                for measure, value in [("n", 1), *scorer.measure(engine, source, True)]:
                    for group in ("all", f"family={source['family']}"):
                        figures[group, f"{name}, {'with' if trees else 'no'} trees"][measure].append(value)
    for (group, name), samples in sorted(figures.items()):
        print(f"{group:14}{name:30}", *(f"{key}={value:.3g}" for key, value in report.summary(samples).items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds bench/ and corpus/")
    parser.add_argument("--cross-validate", action="store_true", help="report the ablation, and write nothing")
    parser.add_argument("--distil", action="store_true", help="first make the word vectors again; downloads a model")
    args = parser.parse_args()
    sys.path.append(str(args.shared / "bench"))
    scorer, report = map(importlib.import_module, ("rules", "score"))
    if args.distil:
        importlib.import_module("distil").distil(RANKER / "words.bin")
    tasks = sources(args.shared, scorer)
    if args.cross_validate:
        cross_validate(tasks, scorer, report)
        return
    trainer = Trainer(tasks)
    weights = trainer.train()["with embeddings"]
    trainer.check(weights)
    (RANKER / "weights.txt").write_text(weights)


if __name__ == "__main__":
    main()
