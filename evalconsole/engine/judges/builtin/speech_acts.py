"""What users and agents do with their words, told by the multilingual similarity model and so in any language.

A sentence takes the act of the example nearest to it in meaning, if that is near enough. No word is looked up.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from evalconsole.engine.judges.builtin.decisions import fitted
from evalconsole.engine.judges.builtin.reader import Reader
from evalconsole.engine.judges.listener import Acts, said_in
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.text.locales import english
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.sentences import is_question, sentences

if TYPE_CHECKING:
    from evalconsole.engine.judges.builtin.runtime.models import Models

_NEAR = 0.6  # cosine
_CLEARLY = 0.08  # by which giving up must be nearer than any other act, since it is much like “That's all”
_READ = 3  # sentences at each end of a message, which is where these acts stand
_LONGEST = 600  # characters of a message whose meaning is taken

_OF_USERS = {
    "gives up": (
        "Forget it. | Never mind, forget about it. | I give up. | This is useless. | You are no help at all. | "
        "This is a waste of my time. | You don't understand me. | This isn't working, I'll try somewhere else. | "
        "I'll take my business elsewhere. | This is ridiculous. | That did not help. | This is very frustrating. | "
        "Never mind, I'll call instead. | What a useless bot. | You are not listening to me."
    ),
    "small talk": (
        "Hello. | Hi there! | Good morning. | How are you? | Thanks. | Thank you very much for your help. | Goodbye. | "
        "Have a nice day. | Yes. | Yes, please. | Yes, that is correct. | OK. | Sure, go ahead. | That sounds good. | "
        "That works for me. | Great, perfect. | No. | No, thanks. | That is all I need. | Nothing else. | "
        "Not right now. | Maybe later. | No problem. | Don't worry about it. | That is very helpful. | I understand. | "
        "I need some help. | Can you help me? | I have a question. | Sorry. | I'm good. | That will do. | "
        "No, I don't need that. | That's all. | No, that will be all. | That's it for now. | That's all, thank you. | "
        "No, it's fine. | You got it. | Yep. | I'm all set. | Never mind, I found it. | Stop."
    ),
    "other": (
        "I forgot my password. | Cancel it. | I don't like that one. | My device is not working. | "
        "Show me something else. | No, that is wrong. | I changed my mind. | I don't have it. | I don't care which. | "
        "I don't know. | I can't remember. | That is too expensive."
    ),
}
_OF_AGENTS = {
    "hands over": (
        "I am transferring you to a human agent. | I will connect you with one of my colleagues now. | "
        "Please hold while I put you through to a member of our team. | A person will take over this conversation. | "
        "I have passed your case on to our support staff."
    ),
    "other": (
        "I can transfer you to a human agent if you like. | You can also ask for a human colleague. | "
        "Please contact our support team if you need more help. | I have transferred the money. | "
        "I am sending you a confirmation. | I am a virtual assistant. | I am happy to help you. | "
        "Please wait while I look that up. | I have booked your appointment. | Our team is available every day. | "
        "Your driver is on the way."
    ),
}


def acts_of(models: "Models", turns: list[Turn]) -> list[Acts]:
    reader = Reader(models, fitted(), english())
    users, agents = _Examples(models, _OF_USERS), _Examples(models, _OF_AGENTS)
    found = []
    for turn in turns:
        said, reply = _ends(said_in(turn)), _ends(visible(turn.reply))
        acts = [users.act_of(one) for one in said]
        wanted = " ".join(one for one, act in zip(said, acts, strict=True) if act in {"other", None})[:_LONGEST]
        substance = [one for one in reply if reader.odds_of("courtesy", one) <= 0]
        found.append(
            Acts(
                wanted=wanted,
                meaning=models.vector(wanted).tolist() if wanted else None,
                gives_up=next((one for one, act in zip(said, acts, strict=True) if act == "gives up"), ""),
                asks=any(is_question(one) or reader.odds_of("request", one) > 0 for one in substance),
                refuses=any(reader.odds_of("refusal", one) > 0 for one in substance),
                informs=bool(substance),
                hands_over=next(
                    (one for one in reply if not is_question(one) and agents.act_of(one) == "hands over"), ""
                ),
            )
        )
    return found


def meanings_of(models: "Models", texts: list[str]) -> Iterator[list[float]]:
    """Of what each text asks for. One that is only small talk has none."""
    users = _Examples(models, _OF_USERS)
    for text in texts:
        if wanted := " ".join(one for one in _ends(text) if users.act_of(one) in {"other", None})[:_LONGEST]:
            yield models.vector(wanted).tolist()


class _Examples:
    def __init__(self, models: "Models", by_act: dict[str, str]) -> None:
        pairs = [(act, text) for act, texts in by_act.items() for text in texts.split(" | ")]
        self._models, self._acts = models, [act for act, _ in pairs]
        self._vectors = np.stack([models.vector(text) for _, text in pairs])

    def act_of(self, sentence: str) -> str | None:
        cosines = (self._vectors * self._models.vector(sentence)).sum(axis=1)
        cosines -= [_CLEARLY * (act == "gives up") for act in self._acts]
        return self._acts[int(cosines.argmax())] if cosines.max() >= _NEAR else None


def _ends(text: str) -> list[str]:
    found = sentences(text)
    return found if len(found) <= 2 * _READ else [*found[:_READ], *found[-_READ:]]
