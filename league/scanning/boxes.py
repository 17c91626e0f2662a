"""A rectangle on paper, in points from the top left corner."""

from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def columns(self, *shares: float, gap: float = 0) -> list["Box"]:
        unit = (self.width - gap * (len(shares) - 1)) / sum(shares)
        return [
            self._replace(left=self.left + unit * sum(shares[:index]) + gap * index, width=unit * share)
            for index, share in enumerate(shares)
        ]

    def rows(self, *shares: float) -> list["Box"]:
        unit = self.height / sum(shares)
        return [
            self._replace(top=self.top + unit * sum(shares[:index]), height=unit * share)
            for index, share in enumerate(shares)
        ]

    def moved(self, across: float, down: float) -> "Box":
        return self._replace(left=self.left + across, top=self.top + down)
