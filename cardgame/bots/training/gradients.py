"""Backpropagation through the network."""

import numpy as np

from ..network.layers import Network, sigmoid
from .selfplay import Samples

COLUMN_TASK = 0.5
"""The weight of the columns' mean loss, beside the score's."""


def gradients(network: Network, samples: Samples) -> Network:
    """Of the mean cross-entropy, for each weight. Each `d_` is a gradient by a layer's sums."""
    count, positions = samples.column_scores.shape
    active = network.forward(samples.columns, samples.overall)
    d_odds = (sigmoid(active.odds) - samples.scores)[None] / positions
    column_errors = sigmoid(network.column_output @ active.second) - samples.column_scores.ravel()
    d_column_odds = column_errors * (COLUMN_TASK / count / positions)

    d_third = network.output.T * d_odds * (active.third > 0)
    d_second = np.tile(network.third.T @ d_third / count, count)
    d_second += network.column_output.T * d_column_odds
    d_second *= active.second > 0
    d_first = network.second.T @ d_second
    d_first *= active.first > 0
    d_first_overall = d_first.reshape(-1, count, positions).sum(axis=1)
    return Network(
        first=d_first @ active.columns.T,
        first_overall=d_first_overall @ active.overall.T,
        first_bias=d_first_overall.sum(axis=1, keepdims=True),
        second=d_second @ active.first.T,
        second_bias=d_second.sum(axis=1, keepdims=True),
        third=d_third @ active.pooled.T,
        third_overall=d_third @ active.overall.T,
        third_bias=d_third.sum(axis=1, keepdims=True),
        output=d_odds @ active.third.T,
        column_output=d_column_odds @ active.second.T,
    )
