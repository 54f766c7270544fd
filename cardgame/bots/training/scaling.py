"""Training works best on inputs with a mean of 0 and a spread near 1.

Scaling every observation would be slow. So training keeps weights for scaled inputs, and folds the
scaling into them to get a network for plain ones.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..network.equipment import Array
from ..network.layers import Network
from .selfplay import Samples

MIN_SPREAD = 0.5


class Scaling(NamedTuple):
    column_mean: Array
    column_spread: Array
    overall_mean: Array
    overall_spread: Array

    @classmethod
    def of(cls, parts: Sequence[Samples]) -> "Scaling":
        columns = np.hstack([part.columns.reshape(len(part.columns), -1) for part in parts])
        overall = np.hstack([part.overall for part in parts])
        return cls(*_mean_and_spread(columns), *_mean_and_spread(overall))

    def fold(self, scaled: Network) -> Network:
        first = scaled.first / self.column_spread
        first_overall = scaled.first_overall / self.overall_spread
        third_overall = scaled.third_overall / self.overall_spread
        first_shift = first @ self.column_mean + first_overall @ self.overall_mean
        return scaled._replace(
            first=first,
            first_overall=first_overall,
            first_bias=scaled.first_bias - first_shift[:, None],
            third_overall=third_overall,
            third_bias=scaled.third_bias - (third_overall @ self.overall_mean)[:, None],
        )

    def unfold_gradients(self, plain: Network) -> Network:
        """From gradients by the folded weights to gradients by the scaled ones."""
        first = plain.first - plain.first_bias * self.column_mean
        first_overall = plain.first_overall - plain.first_bias * self.overall_mean
        third_overall = plain.third_overall - plain.third_bias * self.overall_mean
        return plain._replace(
            first=first / self.column_spread,
            first_overall=first_overall / self.overall_spread,
            third_overall=third_overall / self.overall_spread,
        )


def _mean_and_spread(inputs: Array) -> tuple[Array, Array]:
    spread = np.maximum(inputs.std(axis=1), MIN_SPREAD)
    return inputs.mean(axis=1).astype(np.float32), spread.astype(np.float32)
