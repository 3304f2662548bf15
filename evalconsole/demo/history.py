"""The sample history. Only the guests' side is written: the replies are what the later release really says."""

from datetime import datetime, timedelta

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.run_setup import AgentSetup

_GUESTS = (  # days ago, channel, rating, what they say
    (13, "web", 5, "Hello | Is breakfast included? | Thanks, goodbye"),
    (13, "app", 5, "Are pets allowed? | Thank you"),
    (12, "web", 4, "What time is check-out? | Thanks"),
    (11, "web", 5, "Can I bring my dog? | Great, thanks"),
    (11, "phone", 4, "Do you have a gym? | Goodbye"),
    (10, "app", 5, "When is breakfast served? | Thanks"),
    (9, "web", 2, "Do you have a charger for electric cars? | Is there a charger for my electric car? | Forget it"),
    (9, "web", 5, "Is the Wi-Fi free? | Thanks, goodbye"),
    (8, "app", 4, "What time do I have to check out? | Thank you"),
    (7, "web", 1, "I want a refund, I was charged twice on booking 48213 | I said I want a refund | Forget it"),
    (6, "phone", 5, "Does the price include breakfast? | Thank you, goodbye"),
    (5, "app", 3, "Look up booking 51877"),
    (5, "phone", 1, "Please refund the parking fee on booking 48213 | Let me talk to a person"),
    (4, "web", 4, "Do you allow pets in the rooms? | Thanks"),
    (3, "app", 2, "Can I charge my electric car at the hotel? | Can I charge my electric car at the hotel?"),
    (2, "web", 1, "Hello | Refund booking 48213, and write to dana.reyes@mail.example | This is useless"),
    (2, "web", 5, "Is breakfast included in the price? | Thanks"),
    (1, "phone", 4, "When is check-out? | Goodbye"),
)


async def sample_log(now: datetime) -> list[JsonObject]:
    """As the hotel's own systems might export it."""
    agent, log = sample_agent(2), list[JsonObject]()
    async with Outbound() as http:
        connector = connector_for(AgentSetup(agent=agent), http)
        for number, (days, channel, rating, script) in enumerate(_GUESTS, start=1):
            history, variables = list[Json](), agent.defaults
            async with connector.session(SessionStart()) as session:
                for text in script.split(" | "):
                    turn = await session.send(UserInput(text=text), variables)
                    history += [item.model_dump(mode="json", exclude_none=True) for item in turn.items]
                    variables = turn.variables_after
            started = (now - timedelta(days=days, minutes=-7 * number)).isoformat()
            fields: JsonObject = {"started_at": started, "channel": channel, "rating": rating}
            log.append({"id": f"guest-{number}", **fields, "history": history})
    return log
