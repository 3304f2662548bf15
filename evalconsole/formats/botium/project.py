"""The convos of an upload, with the utterance lists and partial convos that they refer to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import quoted, shorten
from evalconsole.formats.botium.steps import Step, StepReader, parts_of
from evalconsole.formats.conversion.draft import Draft, Place
from evalconsole.formats.gathering import Gathering

_MOST_STEPS = 20 * limits.TURNS_PER_CASE  # partial convos that include one another can multiply


@dataclass
class Convo:
    name: str
    file: str
    place: Place
    steps: list[Step] = field(default_factory=list)
    description: str = ""


@dataclass
class Project:
    convos: list[Convo] = field(default_factory=list)
    partials: dict[str, Convo] = field(default_factory=dict)
    utterances: dict[str, list[str]] = field(default_factory=dict)
    matching: str = "wildcardIgnoreCase"  # Botium's default

    def add(self, convo: Convo, is_partial: bool) -> None:
        if is_partial:
            self.partials[convo.name] = convo
        else:
            self.convos.append(convo)

    def add_utterances(self, name: str, phrasings: list[str]) -> None:
        if phrasings := [text.strip() for text in phrasings if text.strip()]:
            self.utterances.setdefault(name.strip(), []).extend(phrasings)

    def resolve(self, gathering: Gathering) -> None:
        reader = StepReader(self.utterances, self.matching)
        for convo in self.convos:
            whole = Draft(convo.name, convo.file, convo.place)
            steps = list(self._steps(convo, whole, [], iter(range(_MOST_STEPS))))
            # As many test cases as it takes for the user to say every phrasing once.
            lists = (reader.phrasings(parts_of(step)[0]) for step in steps if step.sender == "me")
            longest = max(lists, key=len, default=[""])
            for variant, phrasing in enumerate(longest):
                name = f"{convo.name} ({shorten(phrasing, 60)})" if convo.name and len(longest) > 1 else convo.name
                draft = Draft(name, convo.file, convo.place, convo.description, obstacle=whole.obstacle)
                for step in steps:
                    reader.read(step, variant, draft)
                draft.finish(gathering)

    def _steps(self, convo: Convo, draft: Draft, within: list[str], budget: Iterator[int]) -> Iterator[Step]:
        for step in convo.steps:
            if next(budget, None) is None:
                draft.cannot(f"it has more than {_MOST_STEPS:,} steps")
                return
            yield step
            for name in (name for one in parts_of(step)[1] if one.name == "INCLUDE" for name in one.args[:1]):
                if name not in self.partials:
                    draft.cannot(
                        f"it includes the partial convo {quoted(name)}, which is not given (upload the folder)"
                    )
                elif name in within or len(within) > limits.NESTING:
                    draft.cannot(f"the partial convo {quoted(name)} includes itself")
                else:
                    yield from self._steps(self.partials[name], draft, [*within, name], budget)
