"""Drawing examples from several folders, each with its share of a batch."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.random import Generator

T = TypeVar("T")


class Pool(Generic[T]):
    def __init__(self, folders: Iterable[Sequence[T]], shares: Iterable[float]) -> None:
        filled = [(items, share) for items, share in zip(folders, shares, strict=True) if items]
        self.folders = [items for items, _ in filled]
        self._shares = np.array([share for _, share in filled]) / sum(share for _, share in filled)

    def draw(self, count: int, rng: Generator) -> list[T]:
        folders = [self.folders[i] for i in rng.choice(len(self.folders), count, p=self._shares)]
        return [items[rng.integers(len(items))] for items in folders]
