"""Trains the prior of `complete` and writes src/completion/prior/weights.bin.

    python training/completion/train.py CORPUS_FOLDER [--folds 3]

With --folds it first reports the benchmark by cross-validation, using the scorer in CORPUS_FOLDER/../bench.
"""

import argparse
import importlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

import prior
import report
from evidence import ROOT, Example, examples_of
from network import Network
from tasks import all_tasks, folds_of, group_of, read


def save(networks: tuple[Network, Network], path: Path) -> None:
    path.write_bytes(b"".join(network.to_bytes() for network in networks))


def cross_validate(examples: list[Example], corpus: Path, count: int) -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(corpus.parent / "bench"))
    scorer, sources = importlib.import_module("completion"), read(corpus / "completion.jsonl.gz")
    folds = folds_of(Counter(example.task.sheet.group for example in examples), count)
    suites, combiners = report.figures(), report.figures()
    for fold in range(count):
        networks = prior.fit([example for example in examples if folds[example.task.sheet.group] != fold])
        report.compare_combiners(networks[0], [it for it in examples if folds[it.task.sheet.group] == fold], combiners)
        with tempfile.TemporaryDirectory() as folder:
            save(networks, weights := Path(folder) / "weights.bin")
            report.score(scorer, weights, [it for it in sources if folds.get(group_of(it), 0) == fold], suites)
    report.show(suites)
    report.show(combiners)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folds", type=int, default=0)
    arguments = parser.parse_args()
    examples = examples_of(all_tasks(arguments.corpus))
    print(f"{len(examples)} examples")
    if arguments.folds:
        cross_validate(examples, arguments.corpus.resolve(), arguments.folds)
    save(prior.fit(examples), ROOT / "src/completion/prior/weights.bin")


if __name__ == "__main__":
    main()
