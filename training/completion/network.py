"""A small dense network whose loss spans a group of rows, which scikit-learn's own cannot express."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
BATCH = 96
RATE = 4e-3


@dataclass
class Batch:
    """The rows of several examples, one after another."""

    rows: Floats
    #: Each example's first row, and each row's example.
    starts: NDArray[np.intp]
    owners: NDArray[np.intp]
    weights: Floats

    @staticmethod
    def of(tables: Sequence[Floats], weights: Sequence[float]) -> "Batch":
        sizes = np.array([len(table) for table in tables])
        owners = np.repeat(np.arange(len(tables)), sizes)
        return Batch(np.concatenate(tables), np.cumsum(sizes) - sizes, owners, np.array(weights, np.float32))

    def total(self, by_row: Floats) -> Floats:
        """For each row, the sum over its example."""
        return np.add.reduceat(by_row, self.starts)[self.owners]


#: The slope of the loss along each output of each row.
Slopes = Callable[[Batch, Floats], Floats]


class Network:
    def __init__(self, labels: int, sizes: list[int]) -> None:
        """A row's first `labels` columns are for the loss, and the rest are features."""
        self.labels = labels
        self.random = np.random.default_rng(1)
        self.weights = [
            self.random.normal(0, inputs**-0.5, (inputs, outputs)).astype("f4") for inputs, outputs in pairwise(sizes)
        ]
        self.biases = [np.zeros(outputs, "f4") for outputs in sizes[1:]]

    def layers(self, batch: Batch) -> list[Floats]:
        values = [batch.rows[:, self.labels :]]
        for depth, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            sums = values[-1] @ weights + biases
            values.append(sums if depth == len(self.weights) - 1 else np.maximum(sums, 0))
        return values

    def gradients(self, batch: Batch, slopes: Slopes) -> list[Floats]:
        *values, outputs = self.layers(batch)
        slope = slopes(batch, outputs) * (batch.weights / BATCH)[batch.owners, None]
        of_weights, of_biases = [], []
        for depth in reversed(range(len(self.weights))):
            of_weights.append(values[depth].T @ slope)
            of_biases.append(slope.sum(axis=0))
            if depth:
                slope = (slope @ self.weights[depth].T) * (values[depth] > 0)
        return of_weights[::-1] + of_biases[::-1]

    def fit(self, tables: list[Floats], weights: list[float], slopes: Slopes, epochs: int, decay: float) -> None:
        """AdamW, at a rate that falls to zero."""
        parameters = self.weights + self.biases
        means, squares = [np.zeros_like(it) for it in parameters], [np.zeros_like(it) for it in parameters]
        orders = np.concatenate([self.random.permutation(len(tables)) for _ in range(epochs)])
        steps = np.array_split(orders, len(orders) // BATCH)
        for step, chosen in enumerate(steps):
            batch = Batch.of([tables[at] for at in chosen], [weights[at] for at in chosen])
            rate = RATE * min((step + 1) / 50, 1 - step / len(steps))
            for parameter, mean, square, gradient in zip(
                parameters, means, squares, self.gradients(batch, slopes), strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += max(0.01, 1 / (step + 1)) * (gradient * gradient - square)
                parameter -= rate * (mean / (np.sqrt(square) + 1e-8) + (decay * parameter if parameter.ndim > 1 else 0))

    def to_bytes(self) -> bytes:
        """As src/completion/prior/network.rs reads it."""
        layers = zip(self.weights, self.biases, strict=True)
        parts = [np.array([len(self.weights)])] + [
            part for w, b in layers for part in (np.array(w.shape), w.ravel(), b)
        ]
        return np.concatenate(parts).astype("<f4").tobytes()
