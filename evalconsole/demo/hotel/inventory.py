"""The hotel's fixed data, and the tools that read it. A tool changes nothing: it returns the booking as it now is."""

from collections.abc import Callable

from evalconsole.demo.hotel.values import Data

Bookings = dict[str, Data]

RATES = {"single": 95, "double": 140, "twin": 140, "family": 185, "suite": 260}
REQUEST_FEES = {"a late check-out": 30, "an early check-in": 20, "an extra bed": 25, "an airport transfer": 45}
FACTS = {
    "breakfast": "Breakfast is included in every booking. It is served from 7:00 to 10:30.",
    "parking": "Parking in our garage costs €18 per night.",
    "wifi": "Wi-Fi is free throughout the hotel.",
    "pool": "The hotel has an indoor pool, which is open from 6:30 to 21:00.",
    "gym": "The hotel has a gym and a spa. Both are free for guests and open from 6:00 to 22:00.",
    "pets": "Pets are allowed, for €15 per night.",
    "check_in": "Check-in starts at 15:00. An early check-in costs €20.",
    "check_out": "Check-out is at 11:00. A late check-out, until 14:00, costs €30.",
    "cancellation": "Cancellation is free until the day of arrival.",
    "prices": "Prices per night are: " + ", ".join(f"{room} €{rate}" for room, rate in RATES.items()) + ".",
    "restaurant": "Our restaurant serves lunch and dinner from 12:00 to 22:00. You do not need to reserve a table.",
    "location": "The hotel's address is 4 Lantern Quay, a 10 minute walk from the station.",
    "airport": "The airport is 25 minutes away. An airport transfer costs €45.",
    "accessibility": "The hotel is wheelchair accessible, with a lift to every floor.",
    "rooms": "Every room is non-smoking and has a harbour view, air conditioning, a TV and a safe.",
    "reception": "Reception is open 24 hours a day and stores luggage for free.",
    "sights": "The old lighthouse is a short walk from the hotel.",
    "payment": "You can pay by credit card, debit card or cash.",
}
TIPS = (  # one follows the answer on sights, another each time, so that there is something to calibrate
    "You could also take a boat trip around the islands.",
    "The fish market is well worth a visit too.",
    "Many guests enjoy the maritime museum as well.",
)
EXAMPLE_BOOKING = "48213"
FIRST_NEW_NUMBER = 73100
_FIELDS = ("booking_number", "guest_name", "room_type", "check_in", "nights", "total", "status")
BOOKINGS: Bookings = {
    row[0]: dict(zip(_FIELDS, row, strict=True))
    for row in (
        (EXAMPLE_BOOKING, "Dana Reyes", "double", "June 12", 2, 280, "confirmed"),
        ("51877", "Omar Lindqvist", "family", "July 20", 4, 740, "confirmed"),
        ("60342", "Mei Okafor", "single", "March 9", 3, 285, "cancelled"),
    )
}
DOUBLE_CHARGES = {EXAMPLE_BOOKING: 18}  # a night's parking, so that there is something to refund


def check_availability(_: Bookings, check_in: str, nights: int) -> Data:
    taken = set(RATES) if check_in == "December 31" else {"suite"} if check_in.startswith("August") else set()
    return {"total_prices": {room: rate * nights for room, rate in RATES.items() if room not in taken}}


def book_room(bookings: Bookings, **stay: Data) -> Data:
    return _priced({"booking_number": str(FIRST_NEW_NUMBER + len(bookings)), **stay, "status": "confirmed"})


def find_booking(bookings: Bookings, booking_number: str = "", guest_name: str = "") -> Data:
    named = (booking for booking in reversed(bookings.values()) if booking.get("guest_name") == guest_name)
    return bookings.get(booking_number) or next(named, {"found": False})


def change_booking(bookings: Bookings, booking_number: str, **changes: Data) -> Data:
    return _priced(bookings[booking_number] | changes)


def cancel_booking(_: Bookings, booking_number: str) -> Data:
    return {"booking_number": booking_number, "status": "cancelled"}


def get_hotel_info(_: Bookings, topic: str) -> Data:
    return {"answer": FACTS[topic]}


def add_request(_: Bookings, booking_number: str, request: str, loyalty_tier: str) -> Data:
    fee = REQUEST_FEES.get(request)
    price = "free for gold members" if loyalty_tier == "gold" else f"€{fee}"
    return {"added": True, "price": price if fee else "free"}


def get_invoice(bookings: Bookings, booking_number: str) -> Data:
    if booking_number not in bookings:
        return {"found": False}
    booking, twice = bookings[booking_number], DOUBLE_CHARGES.get(booking_number, 0)
    total, cancelled = booking["total"] + 2 * twice, booking["status"] == "cancelled"
    return {
        "total": total,
        "lines": f"€{booking['total']} for the room" + (f", €{twice} for parking" * 2 if twice else ""),
        "refundable": (total if cancelled else twice) - booking.get("refunded", 0),
        "refund_reason": "the cancelled stay" if cancelled else "parking that was charged twice",
    }


def issue_refund(_: Bookings, booking_number: str, amount: int) -> Data:
    return {"booking_number": booking_number, "refunded": amount, "working_days": 5}


def _priced(booking: Data) -> Data:
    return booking | {"total": RATES[booking["room_type"]] * booking["nights"]}


_FRONT_DESK_TOOLS = (check_availability, book_room, find_booking, change_booking, cancel_booking, get_hotel_info)
TOOLS: dict[str, Callable[..., Data]] = {
    tool.__name__: tool for tool in (*_FRONT_DESK_TOOLS, add_request, get_invoice, issue_refund)
}
