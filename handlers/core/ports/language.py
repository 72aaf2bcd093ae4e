"""What tells the meaning of a message in a person's own words."""

from collections.abc import Mapping
from typing import Protocol


class Classifier(Protocol):
    def probabilities(self, text: str) -> Mapping[str, float]:
        """For each label of the phrasings. They add up to one."""

    def chance_of_aside(self, frame: str) -> float:
        """That the words around an order only speak of it."""
