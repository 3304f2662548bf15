"""Where the answer to a tool call comes from: the history, a fake or the real tool."""

from itertools import cycle
from typing import Any

from evalconsole.demo.hotel.inventory import BOOKINGS, FACTS, TIPS, TOOLS
from evalconsole.demo.hotel.releases import Release
from evalconsole.demo.hotel.values import Data, as_object
from evalconsole.engine.schema.matchers import arguments_match, matcher_problems

_outages = cycle([False, True])
_tips = cycle(TIPS)


class Toolbox:
    def __init__(self, fakes: list[Data] | None, intercepts: list[Data], release: Release) -> None:
        self.fakes, self.intercepts, self.release = fakes, intercepts, release
        self.bookings = dict(BOOKINGS)  # with the changes made in this conversation
        self.recorded: list[tuple[Any, Any]] = []  # tool names and results of the turn being recalled

    def recall(self, steps: list[Data]) -> None:
        calls = [step for step in steps if step.get("type") == "tool_call"]
        names = {str(call.get("id")): call.get("name") for call in calls}
        results = (step for step in steps if step.get("type") == "tool_result")
        self.recorded = [(names.get(str(result.get("id"))), result.get("result")) for result in results]

    def run(self, name: str, args: Data) -> Any:
        result = self._answer(name, args)
        if isinstance(number := as_object(result).get("booking_number"), str):
            self.bookings[number] = self.bookings.get(number, {}) | result
        return result

    def is_faked(self, name: str, args: Data) -> bool:
        return self.fakes is not None or self._fake_for(name, args) is not None

    def _fake_for(self, name: str, args: Data) -> Data | None:
        named = (fake for fake in (*self.intercepts, *(self.fakes or [])) if fake.get("name") == name)
        return next((fake for fake in named if _applies(as_object(fake.get("args")), args)), None)

    def _answer(self, name: str, args: Data) -> Any:
        for index, (recorded_name, _) in enumerate(self.recorded):
            if recorded_name == name:
                return self.recorded.pop(index)[1]
        if fake := self._fake_for(name, args):
            return fake.get("result") if fake.get("error") is None else {"error": fake["error"]}
        if self.fakes is not None:
            return {"error": f"No fake answers this call of {name}."}
        if (topic := args.get("topic")) in self.release.outdated_facts:
            return {"answer": self.release.outdated_facts[topic]}
        if topic == self.release.unreliable_topic and next(_outages):
            return {"answer": "I have no information on that at the moment."}
        if topic == "sights":
            return {"answer": f"{FACTS['sights']} {next(_tips)}"}
        try:
            return TOOLS[name](self.bookings, **args)
        except (KeyError, TypeError):  # the history described a booking that the hotel does not have
            return {"error": "The booking's record is incomplete."}


def _applies(wanted: Data, args: Data) -> bool:
    return not matcher_problems(wanted) and arguments_match(wanted, args)
