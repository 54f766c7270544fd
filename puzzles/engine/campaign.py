"""The released name of `making.campaign`."""

from .making.campaign import campaign, series

__all__ = ["campaign", "series"]
