"""What the agent says. The values come from tool results and from the guest."""

from evalconsole.demo.hotel.inventory import EXAMPLE_BOOKING

_STAY = "a {room_type} room from {check_in} for {nights} nights"
_OFFER = (
    "I can book a room; look up, change or cancel a booking; arrange a late check-out; answer questions about the "
    f"hotel; and help with invoices and refunds. To try an existing booking, use number {EXAMPLE_BOOKING}."
)

WORDING = {
    "welcome": "Hello, and welcome to the Harbour Hotel. How can I help you?",
    "welcome_by_name": "Hello {guest_name}, and welcome to the Harbour Hotel. How can I help you?",
    "help": _OFFER,
    "not_understood": f"Sorry, I cannot help with that. {_OFFER}",
    "text_only": "Sorry, I can only read text.",
    "thanks": "You are welcome.",
    "noted": "Thank you, {guest_name}.",
    "anything_else": "What else can I do for you?",
    "dropped": "All right, I have not changed anything. What else can I do for you?",
    "goodbye": "Thank you for contacting the Harbour Hotel. Goodbye!",
    "human": "I am transferring you to a human colleague now.",
    "billing": "I am transferring you to our billing team.",
    "no_refunds": "Sorry, I cannot help with refunds.",
    "tool_failed": "Sorry, our system could not do that just now. Please try again, or ask me for a human colleague.",
    "information": "{answer}",
    "ask_check_in": "What date would you like to check in?",
    "ask_nights": "How many nights would you like to stay?",
    "ask_room_type": "Which type of room would you like?",
    "ask_guest_name": "What name should the booking be under?",
    "ask_booking_number": "What is your booking number?",
    "ask_change": "What would you like to change: the check-in date, the number of nights or the room type?",
    "ask_correction": "What should I change: the check-in date, the number of nights, the room type or the name?",
    "ask_request": "What would you like me to arrange: a late check-out, an early check-in or something for the room?",
    "hint_check_in": "I need a month and a day.",
    "hint_booking_number": f"To try an existing booking, use number {EXAMPLE_BOOKING}.",
    "rooms": "These rooms are available from {check_in} for {nights} nights, with their total prices: {rooms}.",
    "room": "A {room_type} room is available from {check_in} for {nights} nights, for €{total} in total.",
    "no_such_room": "Sorry, no {room_type} room is available then.",
    "sold_out": "Sorry, no rooms are available from {check_in}.",
    "confirm_book": f"That is {_STAY} for {{guest_name}}, at €{{total}} in total. Shall I book it?",
    "booked": "Your booking is confirmed, {guest_name}. Your booking number is {booking_number}.",
    "booking": f"Booking {{booking_number}} for {{guest_name}} is {{status}}: {_STAY}, at €{{total}} in total.",
    "not_found": "Sorry, I could not find that booking.",
    "already_cancelled": "Booking {booking_number} has already been cancelled.",
    "changed": f"I have changed booking {{booking_number}}. It is now {_STAY}, at €{{total}} in total.",
    "confirm_cancel": f"Booking {{booking_number}} for {{guest_name}} is {_STAY}. Shall I cancel it?",
    "cancelled": "Your booking {booking_number} has been cancelled.",
    "requested": "I have added your request for {request} to booking {booking_number}. That will be {price}.",
    "invoice": "The invoice for booking {booking_number} comes to €{total}: {lines}.",
    "nothing_to_refund": "I cannot give you a refund: there is nothing to refund on booking {booking_number}.",
    "confirm_refund": "I can refund €{refundable} for {refund_reason}. Shall I issue the refund?",
    "refunded": "I have refunded €{refunded}. It will reach your card within {working_days} working days.",
}
