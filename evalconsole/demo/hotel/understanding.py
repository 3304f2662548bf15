"""What a guest's message asks for."""

import re
from dataclasses import dataclass

from evalconsole.demo.hotel.details import details_in
from evalconsole.demo.hotel.values import Data

MAX_LENGTH = 1000
LASTING_DETAILS = ("guest_name", "booking_number")  # those that outlive a task
_WHEN = r"(?:what time|when|how (?:late|early|much)|price|cost)\b[^.?]{0,30}?"
_TOPICS = {
    "breakfast": r"breakfast",
    "parking": r"park(?:ing)?\b|garage",
    "wifi": r"wi-?fi|internet",
    "pool": r"pool|swim",
    "gym": r"gym|fitness|spa\b|sauna|amenities|facilities",
    "pets": r"(?:pet|dog|cat)s?\b",
    "check_in": rf"{_WHEN}check[ -]?in|check[ -]?in (?:and check[ -]?out )?(?:time|hour|start|polic)",
    "check_out": rf"{_WHEN}check[ -]?out|check[ -]?out (?:time|hour|polic)",
    "cancellation": r"(?:cancell?ation|refund) (?:polic|fee|term|rule|is free)|free (?:to )?cancel|cancel\w* for free"
    r"|(?:fee|cost|charge|policy) \w+ cancel|if i (?:need to |have to )?cancel",
    "restaurant": r"restaurant|dinner|lunch|bar\b|(?:book|reserve) a table|food|eat\b",
    "location": r"(?<!mail )address|locat|where (?:are you|you are|(?:is )?the hotel)|directions|station|get there",
    "airport": r"(?:how \w+|have|offer|is there)\b[^.?]{0,30}(?:airport|shuttle)(?: (?:transfer|shuttle))?",
    "accessibility": r"wheelchair|accessib|disab|elevator|lift\b",
    "rooms": r"smok|air.?con|tv\b|(?:sea|ocean|harbou?r|a) view",
    "reception": r"(?:reception|desk) (?:is )?(?:open|hours|close)|opening hours|luggage|bags\b",
    "sights": r"sights|attractions|to (?:see|visit) (?:near|around|here)",
    "payment": r"pay (?:by|with|in)|payment (?:method|option)|(?:accept|take) (?:\w+ )?(?:card|cash)",
}
_PRICES = r"how much|prices?\b|costs?\b|rates?\b|(?:what|which) (?:\w+ of )?rooms?\b|room types"
_REQUESTS = {
    "a late check-out": r"later? check[ -]?out|check(?:ing)?[ -]?out (?:\w+ ){0,2}(?:late|at \d)|room longer",
    "an early check-in": r"earl\w+ check[ -]?in|check(?:ing)?[ -]?in (?:\w+ ){0,2}early",
    "an extra bed": r"(?:extra|additional|rollaway) bed",
    "an airport transfer": r"airport|shuttle",
    "a baby cot": r"cot\b|crib",
    "extra towels": r"towel",
    "extra pillows": r"pillow",
    "a wake-up call": r"wake",
    "room cleaning": r"clean|housekeeping",
    "a taxi": r"taxi|cab\b",
}
_BOOKING = r"(?:booking|reservation|stay)"
_INTENTS = {  # the first that matches wins
    "human": r"human|real person|operator|representative|manager|complain|live agent|broken|not working"
    r"|(?:speak|talk|transfer|connect)\w*\b.{0,20}(?:some(?:one|body)|person|agent|staff|colleague)(?!.*billing)",
    "drop": r"never ?mind|forget (?:it|that|about)|(?:don't|do not|no longer) (?:want to |need to )?(?:cancel|book)"
    r"|keep (?:it|my|the)|leave it|start (?:over|again)|^stop|not now|changed my mind\W*$|^no\W*(?:thank.*)?$",
    "cancel": r"cancel(?!l?ed)|call off|can(?:'t|not| no longer) (?:come|make it)|won't be (?:coming|able)",
    "refund": r"refund|money back|reimburs|overcharg|(?:charg|bill)\w* (?:\w+ ){0,3}(?:twice|too much)|dispute"
    r"|(?:double|duplicate|wrong|incorrect)\w*[ -](?:charg|bill)",
    "invoice": r"invoice|bill(?:ing)?\b|receipt|charges\b|charged|owe\b",
    "request": "|".join([*_REQUESTS.values(), r"(?:special|a) request"]),
    "change": r"chang(?!ed my mind)|should be|modify|amend|move|resched|extend|shorten|upgrade|switch"
    r"|postpone|update|stay longer|(?:more|extra|another|additional) night|add \w+ night|make (?:it|that)"
    r"|that's (?:wrong|not right)",
    "book": r"(?:book|reserve)\b|(?:need|want|like|looking for|get|take) (?:an?|one|the) (?:\w+ )?(?:room|suite)"
    rf"|(?:make|new|making|like|want|need) (?:an? |another )?(?:new |room |hotel )?{_BOOKING}(?! (?:number|conf|ref))",
    "find": rf"(?:existing|check|find|see|view|status of) (?:on )?(?:my |our |an? )?{_BOOKING}|look (?:it )?up"
    rf"|{_BOOKING} status",
    "availability": r"availab|vacanc|(?:any|have|free) (?:an? )?(?:\w+ )?(?:room|suite)|rooms? (?:free|left|for)"
    r"|to stay",
    "goodbye": r"(?:good ?)?bye|that(?:'s| is| will be|'ll be) (?:all|everything|it)\b|nothing else|see you|good night"
    r"|end (?:the|this) (?:chat|call|conversation|session)|have a (?:good|nice|great) (?:day|eve)|i(?:'m| am) done",
    "mention": rf"(?:my|our|the|have a) {_BOOKING}|{_BOOKING} (?:details|number)|confirmation|i booked|total",
    "help": r"help|what (?:else )?(?:can )?you (?:can )?do|who are you|are you a|options|(?:about|know) the hotel\W*$",
    "thanks": r"thank|thx|cheers",
    "greeting": r"hi\b|hello|hey\b|good (?:morning|afternoon|evening)|greet",
}
_YES = (
    r"^(?:y|1|ok(?:ay)?|sure|fine|great|perfect|right|all right|alright|absolutely|of course)\b|^please\W*$"
    r"|\b(?:ye[sp]|yeah|yup|go ahead|do it|please do|confirm|correct|proceed|agree|accept|complete|finali[sz]e"
    r"|no problem|(?:sounds|looks|that's|is) (?:good|fine|right))\b"
)
_NO = r"^(?:n|2|no(?! problem)|nope|nah|wait|not)\b|^(?!ye).*\b(?:don't|do not|not|wrong|say no|decline|(?:an)?other)\b"
_QUESTION = r"^(?!ye|(?:can|could|would) you).*\?|^(?:what|how|when|why|is|does|will)\b|whether|find out|to know"


@dataclass
class Meaning:
    intent: str | None
    topics: list[str]
    details: Data
    agrees: bool | None  # `None`: neither yes nor no
    is_question: bool


def understand(text: str, asked: str | None) -> Meaning:
    text = " ".join(text[:MAX_LENGTH].replace("’", "'").split())
    plain = text.lower()
    name = details_in(text, None).get("guest_name", "")  # Ms Park has not asked about parking
    topics = _matching(_TOPICS, plain.replace(name.lower(), ""))
    # "The cancellation policy" is no wish to cancel, so the words of a topic count for nothing else.
    rest = re.sub("|".join(rf"\b(?:{_TOPICS[topic]})" for topic in topics) or "$", "", plain)
    intent = next(iter(_matching(_INTENTS, rest)), None)
    details = details_in(text, asked if intent in {None, "thanks"} and not topics else None)
    if intent in {"refund", "invoice", "human"}:
        topics = []
    elif topics and intent not in {"book", "change", "cancel", "request", "find"} and "check_in" not in details:
        intent = None
        details = details if asked else {key: details[key] for key in LASTING_DETAILS if key in details}
    elif intent in {None, "availability", "greeting"} and "check_in" not in details and re.search(_PRICES, plain):
        topics, intent, details = ["prices"], None, {}
    if intent == "request" and (requests := _matching(_REQUESTS, rest)):
        details["request"] = requests[0]
    agrees = False if re.search(_NO, plain) else True if re.search(_YES, plain) else None
    return Meaning(intent, topics, details, agrees, bool(re.search(_QUESTION, plain)))


def _matching(patterns: dict[str, str], text: str) -> list[str]:
    return [name for name, pattern in patterns.items() if re.search(rf"\b(?:{pattern})", text)]
