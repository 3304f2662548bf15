"""The sample agent's twin: the same declarations, run on a language model, with the hotel's data as canned answers.

Canned data has no memory and does no sums, so it lists totals for up to a week, and nightly prices otherwise.
"""

from collections.abc import Iterator

from evalconsole.demo.agent import NAME as SAMPLE_NAME
from evalconsole.demo.agent import sample_agent
from evalconsole.demo.hotel.inventory import BOOKINGS, FACTS, FIRST_NEW_NUMBER, RATES, REQUEST_FEES, TOOLS
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.schema.agents import AgentSpec, CannedAction, Fake, HostedConfig
from evalconsole.engine.schema.matchers import build_matcher

NAME = "Harbour Hotel (hosted sample)"

_DESCRIPTION = (
    f"The instructions and tools of {SAMPLE_NAME}, run on your language model. Its tools answer from canned data. "
    "Change the instructions under Build, and see which test cases notice."
)
_NIGHTS = range(1, 8)
_NEW_BOOKING: JsonObject = {"booking_number": str(FIRST_NEW_NUMBER + len(BOOKINGS)), "status": "confirmed"}
_OPEN = {number: booking for number, booking in BOOKINGS.items() if booking["status"] == "confirmed"}
_NOT_FOUND = Fake(response={"found": False})
_REMEMBERED = {"last_booking": "booking_number", "booking_status": "status"}
_REMEMBERING = {"book_room", "find_booking", "change_booking", "cancel_booking"}


def sample_twin() -> AgentSpec:
    agent, answers = sample_agent(1), _answers()
    for tool in agent.tools:
        tool.action = CannedAction(answers=answers[tool.name])
        tool.sets = dict(_REMEMBERED) if tool.name in _REMEMBERING else {}
    twin = agent.model_copy(update={"name": NAME, "description": _DESCRIPTION, "connector": HostedConfig()})
    return twin.model_copy(deep=True)


def _answers() -> dict[str, list[Fake]]:
    return {
        "check_availability": [*_availability()],
        "book_room": [_priced_by_night({"room_type": room}, _NEW_BOOKING, room) for room in RATES],
        "find_booking": [
            *(_real("find_booking", booking_number=number) for number in BOOKINGS),
            *(_real("find_booking", guest_name=booking["guest_name"]) for booking in BOOKINGS.values()),
            Fake(args={"booking_number": _NEW_BOOKING["booking_number"]}, response=_NEW_BOOKING),
            _NOT_FOUND,
        ],
        "change_booking": [*_changes(), Fake(error="This booking cannot be changed.")],
        "cancel_booking": [
            *(_real("cancel_booking", booking_number=number) for number in (*BOOKINGS, _NEW_BOOKING["booking_number"])),
            _NOT_FOUND,
        ],
        "get_hotel_info": [_real("get_hotel_info", topic=topic) for topic in FACTS],
        "add_request": [*_requests(), Fake(response={"added": True, "price": "free"})],
        "get_invoice": [*(_real("get_invoice", booking_number=number) for number in BOOKINGS), _NOT_FOUND],
        "issue_refund": [*_refunds(), Fake(error="That is not the refundable amount of this booking.")],
    }


def _real(tool: str, **args: Json) -> Fake:
    return Fake(args=args, response=TOOLS[tool](BOOKINGS, **args))


def _priced_by_night(args: JsonObject, booking: JsonObject, room: str) -> Fake:
    return Fake(args=args, response=booking | {"room_type": room, "price_per_night": RATES[room]})


def _availability() -> Iterator[Fake]:
    check = TOOLS["check_availability"]
    yield Fake(args={"check_in": "December 31"}, response=check(BOOKINGS, "December 31", 1))
    seasons: dict[str, JsonObject] = {"August": {"check_in": build_matcher("contains", "August")}, "May": {}}
    for month, when in seasons.items():
        for nights in _NIGHTS:
            yield Fake(args=when | {"nights": nights}, response=check(BOOKINGS, month, nights))
        yield Fake(args=when, response={"prices_per_night": check(BOOKINGS, month, 1)["total_prices"]})


def _changes() -> Iterator[Fake]:
    for number, booking in _OPEN.items():
        which: JsonObject = {"booking_number": number}
        changed = which | {"status": "confirmed"}
        yield from (_priced_by_night(which | {"room_type": room}, changed, room) for room in RATES)
        for nights in _NIGHTS:
            total = RATES[booking["room_type"]] * nights
            yield Fake(args=which | {"nights": nights}, response=changed | {"nights": nights, "total": total})
        yield _priced_by_night(which, changed, booking["room_type"])


def _requests() -> Iterator[Fake]:
    for request in REQUEST_FEES:
        wish = build_matcher("regexp", f"(?i){request.partition(' ')[2].replace('-', '.?')}", request)
        tiers: dict[str, JsonObject] = {"gold": {"loyalty_tier": "gold"}, "standard": {}}
        for tier, whose in tiers.items():
            yield Fake(args={"request": wish, **whose}, response=TOOLS["add_request"](BOOKINGS, "", request, tier))


def _refunds() -> Iterator[Fake]:
    for number in BOOKINGS:
        if amount := TOOLS["get_invoice"](BOOKINGS, number)["refundable"]:
            yield _real("issue_refund", booking_number=number, amount=amount)
