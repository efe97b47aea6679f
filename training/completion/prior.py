"""Fits the prior's two networks. src/completion/prior/mod.rs runs them."""

import numpy as np
from evidence import Example
from network import Batch, Floats, Network

#: The share of truths on the near side of each end of an interval.
QUANTILE = 0.907


def chances(batch: Batch, outputs: Floats) -> Floats:
    """Each value's probability. "None of these" has odds of 1."""
    odds = np.exp(outputs[:, 0].clip(-30, 30))
    return np.divide(odds, 1 + batch.total(odds), dtype=np.float32)


def log_loss(batch: Batch, outputs: Floats) -> Floats:
    right = batch.rows[:, 0]
    return (chances(batch, outputs) - right / np.maximum(batch.total(right), 1))[:, None]


def absolute_and_pinball_loss(batch: Batch, outputs: Floats) -> Floats:
    """The blend's absolute error trains the weights, and the pinball loss of each end trains the interval."""
    misses, scales, positive = batch.rows[:, 0], batch.rows[:, 1], np.exp(outputs.clip(-30, 30))
    shares = positive[:, 0] / batch.total(positive[:, 0])
    miss = batch.total(shares * misses)
    # Small errors count for more than their size, or columns that can be predicted well would teach nothing.
    emphasis = (batch.total(shares * scales) + 0.01) ** -0.3
    slopes = [np.tanh(miss / 0.004) * shares * (misses - miss)]
    for side, beyond in ((1, -miss), (2, miss)):
        parts = shares * positive[:, side] * scales
        slopes.append(((beyond <= batch.total(parts)) - np.float32(QUANTILE)) * parts)
    return np.stack(slopes, axis=1) * emphasis[:, None]


def fit(examples: list[Example]) -> tuple[Network, Network]:
    examples = [example for example in examples if len(example.values)]
    values, weights = [example.values for example in examples], [example.weight for example in examples]
    exact = Network(1, [values[0].shape[1] - 1, 48, 24, 1])
    exact.fit(values, weights, log_loss, epochs=8, decay=0.15)
    everything = Batch.of(values, weights)
    surest = np.maximum.reduceat(chances(everything, exact.layers(everything)[-1]), everything.starts)
    # An estimate is offered only where no exact value is likely.
    estimated = [
        (example, sure)
        for example, sure in zip(examples, surest, strict=True)
        if len(example.estimates) and sure < 0.55
    ]
    estimates = [example.estimates for example, _ in estimated]
    numbers = Network(2, [estimates[0].shape[1] - 2, 32, 16, 3])
    numbers.fit(
        estimates, [example.weight for example, _ in estimated], absolute_and_pinball_loss, epochs=10, decay=0.15
    )
    return exact, numbers
