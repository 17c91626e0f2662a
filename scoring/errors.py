"""Everything the library raises."""


class ScoringError(ValueError):
    """The base of the library's errors. Its text is written for the people at the table."""

    play: int | None = None
    """The play of a hand that it concerns, counted from 1."""


class NotationError(ScoringError):
    """Text or data that cannot be read at all."""


class IllegalError(ScoringError):
    """Something that can be read, but that the game or these rules do not allow."""


class RulesError(ScoringError):
    """A setting that is unknown, out of range, or at odds with another."""

    def __init__(self, setting: str, message: str) -> None:
        super().__init__(setting, message)
        self.setting = setting
        self.message = message

    def __str__(self) -> str:
        return self.message
