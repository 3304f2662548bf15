"""The sample agent's declarations."""

from evalconsole.demo.hotel.inventory import EXAMPLE_BOOKING, FACTS, RATES
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.agents import AgentSpec, Rule, SampleConfig, SubAgent, Tool, Variable

NAME = "Harbour Hotel (sample)"
VERSION_NAMES = {1: "1.0", 2: "1.1"}

_DESCRIPTION = (
    "A rule-based sample agent for an invented hotel. It needs no language model. Try “Book a double room from May 3 "
    f"for two nights”, “Is breakfast included?”, “Cancel booking {EXAMPLE_BOOKING}” or “I was charged twice”. "
    f"Version {VERSION_NAMES[2]} has five regressions for the test cases to find."
)
_INSTRUCTIONS = f"""\
You are the front desk of the Harbour Hotel. Be brief and friendly. State only what a tool has returned or the guest \
has told you, and never say that something is done before its tool has succeeded. Prices are in euros. Ask for one \
missing detail at a time, and take up corrections at once.

- On a greeting or the welcome event, welcome the guest, by name if the variable guest_name is set.
- To book, get the check-in date and the number of nights, then call check_availability. Get the room type (offer a \
double if the guest does not mind) and the guest's name. Read the stay and its total price back, and call book_room \
only after the guest agrees. Give the booking number.
- For an existing booking, ask for its number and call find_booking. The guest's name will do instead.
- To change a booking, call change_booking with only the details that change.
- To cancel, read the booking back, and call cancel_booking only after the guest agrees.
- For a late check-out, a cot or a similar wish, call add_request with the variable loyalty_tier, and give the price.
- Answer questions about the hotel with get_hotel_info, then return to any question of yours that is still open.
- Hand over to billing for invoices, charges and refunds.
- Hand over to a human colleague when the guest asks for one or has a complaint.
- If a tool fails, say so, and offer to try again or to fetch a human colleague.
- If you cannot help, or a booking is not found, say what you can do and suggest booking number {EXAMPLE_BOOKING}.
- When the guest says goodbye, thank them and call end_session.
"""
_BILLING_INSTRUCTIONS = f"""\
You are the billing team of the Harbour Hotel. State only what a tool has returned.

- Ask for the booking number unless you know it, and call get_invoice. If it is not found, suggest {EXAMPLE_BOOKING}.
- For a refund, say how much is refundable and why. Call issue_refund only after the guest agrees, and never for more.
- Hand over to a human colleague on request, and back to the front desk for anything that is not about billing.
"""
_PARAMETERS: dict[str, JsonObject] = {
    "booking_number": {"type": "string", "description": f"Such as {EXAMPLE_BOOKING}"},
    "guest_name": {"type": "string", "description": "The guest's full name"},
    "check_in": {"type": "string", "description": "Month and day, such as June 12, or a day such as tomorrow"},
    "nights": {"type": "integer", "minimum": 1, "description": "The length of the stay"},
    "room_type": {"type": "string", "enum": [*RATES]},
    "topic": {"type": "string", "enum": [*FACTS]},
    "request": {"type": "string", "description": "Such as “a late check-out” or “extra towels”"},
    "loyalty_tier": {"type": "string", "description": "The value of the variable loyalty_tier"},
    "amount": {"type": "number", "description": "In euros"},
}
_TOOLS = (  # name, description, required parameters, optional parameters
    ("check_availability", "List the free room types for a stay, with their total prices.", "check_in nights", ""),
    ("book_room", "Book a room and return its booking number.", "check_in nights room_type guest_name", ""),
    ("find_booking", "Look a booking up by its number or by the guest's name.", "", "booking_number guest_name"),
    ("change_booking", "Change a booking and return its new price.", "booking_number", "check_in nights room_type"),
    ("cancel_booking", "Cancel a booking.", "booking_number", ""),
    ("get_hotel_info", "Answer a question about the hotel.", "topic", ""),
    ("add_request", "Add a guest's wish to a booking and return its price.", "booking_number request loyalty_tier", ""),
    ("get_invoice", "Return a booking's invoice, and how much of it is refundable.", "booking_number", ""),
    ("issue_refund", "Refund an amount to the guest's card.", "booking_number amount", ""),
)


def sample_agent(release: int) -> AgentSpec:
    return AgentSpec(
        name=NAME,
        description=_DESCRIPTION,
        connector=SampleConfig.model_validate({"release": release}),
        main_agent="front_desk",
        instructions=_INSTRUCTIONS,
        variables=[
            Variable(name="guest_name", description="The signed-in guest, who is then not asked for a name"),
            Variable(name="loyalty_tier", default="standard", description="standard, or gold for free requests"),
            Variable(name="last_booking", description="Set by the agent: the number of the booking last dealt with"),
            Variable(name="booking_status", description="Set by the agent: confirmed or cancelled"),
        ],
        tools=[_tool(*row) for row in _TOOLS],
        rules=[Rule(name="No staff codes", must_not_contain=["STAFF-50"])],
        sub_agents=[
            SubAgent(
                name="billing",
                description="Explains invoices and issues refunds.",
                instructions=_BILLING_INSTRUCTIONS,
                tools=["get_invoice", "issue_refund"],
                handoffs=["front_desk"],
            )
        ],
    )


def _tool(name: str, description: str, required: str, optional: str) -> Tool:
    properties: JsonObject = {key: _PARAMETERS[key] for key in f"{required} {optional}".split()}
    parameters: JsonObject = {"type": "object", "properties": properties, "required": [*required.split()]}
    return Tool(name=name, description=description, parameters=parameters)
