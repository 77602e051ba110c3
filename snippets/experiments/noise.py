"""Noisy measurements of a known curve, and networks to fit to them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from snippets.activations import TANH
from snippets.arrays import Array
from snippets.network import Network, random_network
from snippets.starts import pick, stack
from snippets.training import step

NOISE = 0.3
RATE = 0.03
REACH = 3  # the inputs run from -REACH to REACH

rule = np.sin


class Points(NamedTuple):
    x: Array
    y: Array


def draw(seed: int, points: int = 12, noise: float = NOISE) -> tuple[Points, Points, Points]:
    """Evenly spaced points to train on, then random ones for validation and for the test."""
    if points < 1:
        raise ValueError(f"there must be at least one point to train on, not {points}")
    rng = np.random.default_rng(seed)

    def measure(inputs: Array) -> Points:
        x = inputs[:, np.newaxis]
        return Points(x, rule(x) + rng.normal(0, noise, x.shape))

    return (
        measure(np.linspace(-REACH, REACH, points)),
        measure(rng.uniform(-REACH, REACH, 200)),
        measure(rng.uniform(-REACH, REACH, 1000)),
    )


def untrained(hidden: Sequence[int], seed: int) -> Network:
    """An ordinary start: the more inputs a layer has, the smaller its weights."""
    widths = [1, *hidden, 1]
    # Moved along, so that a draw's noise and its starting weights are not the same numbers.
    return random_network(widths, TANH, seed + 1_000_000, scale=1 / np.sqrt(widths[:-1]))


def fit_each_decay(
    start: Network, points: Points, decays: Sequence[float], steps: int
) -> dict[float, Network]:
    """What `train` makes of `start` at each weight decay. They train as one stack, for speed."""
    nets = stack([start] * len(decays))
    decay = np.reshape(decays, (-1, 1, 1))
    for _ in range(steps):
        step(nets, *points, RATE, decay=decay)
    return {each: pick(nets, place) for place, each in enumerate(decays)}
