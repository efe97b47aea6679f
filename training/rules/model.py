"""Fits the ranker's weights by maximising the probability of the true colouring."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import autograd
import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from engine import Json
from numpy.typing import NDArray
from scipy import optimize, sparse

Array = NDArray[Any]
# The sizes in src/rules/ranker/attention.rs.
WIDTH, CONTEXT, KEY, VALUE, EMPTY_SLOT = 24, 16, 4, 6, 0.05
SHAPES = [(KEY, CONTEXT), (KEY, WIDTH), (VALUE, WIDTH), (VALUE, WIDTH), (2 * VALUE, CONTEXT)]
# The pull of the network's weights towards zero.
NETWORK_PENALTY = 6.0
MOST_FEATURES = 1024


def matrix(rows: list[list[Any]], width: int = MOST_FEATURES) -> sparse.csr_array:
    """From rows of (index, value) pairs."""
    pairs = np.array([pair for row in rows for pair in row], dtype=np.float32).reshape(-1, 2)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((pairs[:, 1], pairs[:, 0].astype(np.int32), starts), shape=(len(rows), width))


@dataclass
class Lesson:
    """One request's trace. The last set is "none of these"."""

    rules: sparse.csr_array
    rule_counts: list[int]
    choices: sparse.csr_array
    readings: dict[int, Json]
    sets: sparse.csr_array
    picks: sparse.csr_array
    right: Array
    engine_scores: Array
    weight: float
    with_words: bool

    @staticmethod
    def of(trace: Json, weight: float, *, with_words: bool) -> "Lesson":
        choices, sets = trace["choices"], trace["sets"]
        right = [s["right"] for s in sets]
        return Lesson(
            rules=matrix([rule for choice in choices for rule in choice["rules"]]),
            rule_counts=[len(choice["rules"]) for choice in choices],
            choices=matrix([choice["features"] for choice in choices]),
            readings={n: compact(c["reading"]) for n, c in enumerate(choices) if c["reading"] and with_words},
            sets=matrix([*(s["features"] for s in sets), trace["unknown"]]),
            picks=matrix([*([(pick, 1) for pick in s["picks"]] for s in sets), []], len(choices)),
            right=np.array([*right, not any(right)]),
            engine_scores=np.array([s["score"] for s in sets]),
            weight=weight,
            with_words=with_words,
        )


def compact(reading: Json) -> Json:
    tokens = np.array([[*token["vector"], token["coloured"]] for token in reading["tokens"]], dtype=np.float32)
    return {
        "rule": np.array(reading["context"] + reading["header"], np.float32),
        "tokens": tokens.reshape(-1, WIDTH + 1),
    }


class Groups:
    """Consecutive runs of a vector."""

    def __init__(self, sizes: list[int]) -> None:
        self.starts, self.of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)

    def softmax(self, scores: Array) -> tuple[Array, Array]:
        """The log of each run's sum of exponentials, and each member's share of it."""
        most = np.maximum.reduceat(scores, self.starts)
        parts = np.exp(scores - most[self.of])
        sums = np.add.reduceat(parts, self.starts)
        return most + np.log(sums), parts / sums[self.of]


@primitive
def sparse_times(left: sparse.csr_array, right: Array) -> Array:
    return left @ right


defvjp(sparse_times, None, lambda _, left, __: lambda gradient: left.T @ gradient)


def minimise(loss: Callable[[Array], tuple[float, Array]], start: Array, steps: int) -> Array:
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 30}).x


class Batch:
    """Lessons stacked. Generated rules ignore their tables' words, so those features are hidden there."""

    def __init__(self, lessons: list[Lesson], is_word_feature: Array) -> None:
        size = len(is_word_feature)
        plain = sparse.diags_array(np.pad(~is_word_feature, (0, MOST_FEATURES - size)).astype(np.float32))
        self.lessons = lessons
        self.rules = sparse.vstack([lesson.rules for lesson in lessons], format="csr")[:, :size]
        self.choices = sparse.vstack([x.choices if x.with_words else x.choices @ plain for x in lessons], "csr")[
            :, :size
        ]
        self.sets = sparse.vstack([lesson.sets for lesson in lessons], format="csr")[:, :size]
        self.picks = sparse.block_diag([lesson.picks for lesson in lessons], format="csr")
        self.synonyms = Groups([count for lesson in lessons for count in lesson.rule_counts])
        self.requests = Groups([len(lesson.right) for lesson in lessons])
        self.right = np.concatenate([lesson.right for lesson in lessons])
        self.weights = np.array([lesson.weight for lesson in lessons])

    def scores(self, weights: Array, neural: Array | float = 0.0) -> tuple[Array, Array]:
        """Each set's score, and each rule's share of its choice."""
        weights = weights.astype(np.float32)
        priors, shares = self.synonyms.softmax(self.rules @ weights)
        return (self.picks @ (priors + self.choices @ weights + neural) + self.sets @ weights).astype(float), shares

    def loss(self, scores: Array) -> tuple[float, Array]:
        """And its gradient by the scores."""
        (total, believed), (true, wanted) = map(self.requests.softmax, (scores, np.where(self.right, scores, -np.inf)))
        return self.weights @ (total - true), (believed - wanted) * self.weights[self.requests.of]

    def fit_features(self, start: Array, symbolic: Array, penalty: Array, is_free: Array) -> Array:
        # Features differ in scale by orders of magnitude, which slows the descent unless it is undone.
        scale = is_free / np.sqrt(
            2 * penalty + sum((part * part).sum(axis=0) for part in (self.rules, self.choices, self.sets)) / 3000
        )

        def loss(step: Array) -> tuple[float, Array]:
            weights = start + step * scale
            scores, shares = self.scores(weights)
            value, by_set = self.loss(scores)
            by_set = by_set.astype(np.float32)
            by_choice = by_set @ self.picks
            gradient = (
                by_set @ self.sets + by_choice @ self.choices + (by_choice[self.synonyms.of] * shares) @ self.rules
            )
            drift = weights - symbolic
            return value + penalty @ drift**2, (gradient + 2 * penalty * drift) * scale

        return start + minimise(loss, np.zeros(len(start)), 70) * scale

    def network(self, matters: Array | None = None) -> Callable[[Array], Array]:
        """The attention's score for each choice, as a function of its weights. It is zero where it cannot matter."""
        firsts = np.cumsum([0, *(len(lesson.rule_counts) for lesson in self.lessons)])
        read = {
            first + n: r
            for first, lesson in zip(firsts, self.lessons, strict=False)
            for n, r in lesson.readings.items()
        }
        read = {choice: reading for choice, reading in read.items() if matters is None or matters[choice]}
        context, header = np.split(np.array([reading["rule"] for reading in read.values()]), [CONTEXT], axis=1)
        cells, coloured = np.split(np.concatenate([reading["tokens"] for reading in read.values()]), [WIDTH], axis=1)
        owner = np.repeat(np.arange(len(read)), [len(reading["tokens"]) for reading in read.values()])
        pool = sparse.csr_array((np.ones(len(owner)), (owner, np.arange(len(owner)))), shape=(len(read), len(owner)))
        place = sparse.csr_array((np.ones(len(read)), (list(read), range(len(read)))), shape=(firsts[-1], len(read)))
        asking = context[owner]

        def score(flat: Array) -> Array:
            ends = np.cumsum([0, *map(np.prod, SHAPES)])
            queries, keys, values, headers, readouts = (
                flat[a:b].reshape(s).T for a, b, s in zip(ends, ends[1:], SHAPES, strict=False)
            )
            weight = anp.exp(anp.tanh(anp.sum((asking @ queries) * (cells @ keys), axis=1, keepdims=True)))
            valued = cells @ values
            inside, outside = (
                sparse_times(pool, weight * share * valued) / (sparse_times(pool, weight * share) + EMPTY_SLOT)
                for share in (coloured, 1 - coloured)
            )
            seen = anp.tanh(anp.concatenate([inside - outside, header @ headers], axis=1))
            return sparse_times(place, anp.sum(seen * (context @ readouts), axis=1))

        return score

    def fit_network(self, weights: Array) -> Array:
        """The network learns what the features leave unexplained."""
        base = self.scores(weights)[0]
        network = self.network((self.requests.softmax(base)[1] + self.right) @ self.picks > 2e-3)

        def loss(flat: Array) -> tuple[float, Array]:
            backwards, neural = autograd.make_vjp(network)(flat)
            value, by_set = self.loss(base + self.picks @ neural)
            return value + NETWORK_PENALTY * float(flat @ flat), backwards(
                by_set @ self.picks
            ) + 2 * NETWORK_PENALTY * flat

        return minimise(loss, np.random.default_rng(0).normal(0, 0.1, sum(map(np.prod, SHAPES))), 40)
