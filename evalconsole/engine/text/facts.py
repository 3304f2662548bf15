"""A value or a name in a text: something that has to match exactly, however it is written."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum


class Kind(StrEnum):
    NUMBER = "number"
    AMOUNT = "amount"
    TIME = "time"
    DATE = "date"
    CODE = "id"
    NAME = "name"


@dataclass(frozen=True)
class Fact:
    """One fact follows from another if it `needs` one of the keys that the other `offers`.

    "4 May 2030" offers keys for the whole date, for "4 May", "the 4th" and "Saturday"; "4 May" needs only its own.
    """

    kind: Kind
    text: str
    needs: frozenset[str] = frozenset()
    offers: frozenset[str] = frozenset()
    number: Decimal | None = None  # without its sign: a charge of -20 is a refund of 20
    currency: str = ""
    either_way: str = ""  # the "3/4" of a date whose day and month may be either way round
    language: str = ""  # of a number, where that language's number words are not read as values
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # where it stands in its text

    def follows_from(self, other: "Fact") -> bool:
        same_currency = self.currency == other.currency or not (self.currency and other.currency)
        same_order = self.either_way == other.either_way or not (self.either_way and other.either_way)
        return same_currency and same_order and not self.needs.isdisjoint(other.offers)


def number_key(number: Decimal | int) -> str:
    digits = f"{Decimal(number):f}"  # `normalize` would round a long id
    return f"number {digits.rstrip('0').rstrip('.') if '.' in digits else digits}"
