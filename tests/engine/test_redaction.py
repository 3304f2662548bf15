import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import iban, luhn

from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.redaction import Masks, Rules, mentions, redact, restore
from evalconsole.engine.schema.conversation import Conversation, Image, Message, ToolCall, ToolResult, Turn, UserInput


def masked(text, **rules):
    return redact(Message(text=text), Rules(**rules))[0].text


def turn(said, **args):
    return Turn(inputs=[UserInput(text=said)], steps=[ToolCall(id="1", name="save", args=args)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write to 'ida.o'neil+x@mail.example.co.uk'.", "Write to '[EMAIL_1]'."),
        ("jörg@bücher.example or JÖRG@bücher.example or al@b.io", "[EMAIL_1] or [EMAIL_1] or [EMAIL_2]"),
        ("邮箱是ida@example.com谢谢", "邮箱是[EMAIL_1]谢谢"),
        ("/find?mail=ida%40example.com&x=1", "/find?mail=[EMAIL_1]&x=1"),
        ("+44 20 7946 0958, that is 020 7946 0958", "[PHONE_1], that is [PHONE_1]"),
        ("+44 (0)20 7946 0958.", "[PHONE_1]."),
        ("0047 22 12 34 56", "[PHONE_1]"),
        ("(415) 555-2671 or 415.555.2671 or 4155552671 or +14155552671", " or ".join(["[PHONE_1]"] * 4)),
        ("Ring (415-555-2671) 2 times", "Ring ([PHONE_1]) 2 times"),
        ("About my order. 415-555-2671", "About my order. [PHONE_1]"),
        ("caller id 4155552671", "caller id [PHONE_1]"),
        ("555-123-4567", "[PHONE_1]"),
        ("07700 900123 2 nights", "[PHONE_1] 2 nights"),
        ("01.23.45.67.89", "[PHONE_1]"),
        ("My phone number is 91234567", "My phone number is [PHONE_1]"),
        ("On 2026-06-12 415\u00a0555\u00a02671", "On 2026-06-12 [PHONE_1]"),
        ("4111 1111 1111 1111 12/28, or 4111-1111-1111-1111", "[CARD_1] 12/28, or [CARD_1]"),
        ("card4111111111111111# and 3782 822463 10005", "card[CARD_1]# and [CARD_2]"),
        ("[EMAIL_4] and ida@example.com", "[EMAIL_4] and [EMAIL_5]"),
    ],
)
def test_personal_data_is_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Booking 48213 for 2 nights in room 1204",
        "Order number 4155552671, invoice #2125550123, BK-2125550124",
        "It costs $1,234,567.89, or 2 125 550 123 € or 2.125.550.123",
        "From 2026-06-12 to 2026-06-14, 12.06.2026 14:30, 06/12/2026, 03-05-2026 10:15:00, 20260612",
        "2026-06-12T14:30:00+02:00 is 1781267400 or 1781267400000",
        "Not a card: 4111 1111 1111 1112, 0.4111111111111111, 107505301260286111",
        "ZIP 94107-1234 at 192.168.100.200, version 10.2.3456, ISBN 978-3-16-148410-0",
        "Rooms 1 2 3 4 5 6 7 8 9 10 11 12, seasons 2019-2020 2021-2022",
        "0b6c5a0e-6d0e-4c53-9a57-4155552671ab @home 3@5.50",
    ],
)
def test_ordinary_numbers_stay(text):
    assert masked(text) == text


def test_the_home_country_decides_what_a_bare_number_is():
    assert masked("02079460958") == "02079460958"
    assert masked("02079460958", region="GB") == "[PHONE_1]"


def test_a_key_says_what_a_number_is():
    hidden, _ = redact(turn("Hi", guestPhone="91234567", order_id=4155552671, paid=True), Rules())
    assert hidden.steps[0].args == {"guestPhone": "[PHONE_1]", "order_id": 4155552671, "paid": True}


def test_a_value_found_later_is_masked_in_earlier_turns_too():
    conversation = Conversation(turns=[turn("91234567", member=7731), turn("I am member 7731", phone="+47 912 34 567")])
    hidden, _ = redact(conversation, Rules(patterns=[r"(?<=member )\d+"]))
    assert hidden.turns[0].inputs[0].text == "[PHONE_1]"
    assert hidden.turns[0].steps[0].args == {"member": "[PRIVATE_1] (number)"}


def test_every_part_of_a_turn_is_masked_and_images_are_emptied():
    mail = "ida@example.com"
    whole = Turn(
        inputs=[UserInput(event=mail), UserInput(image=Image(mime_type="image/png", data="c2VjcmV0"))],
        variables={"type": mail},
        steps=[ToolCall(id=mail, name="find"), ToolResult(id=mail, result={mail: [{"image": mail}]})],
        variable_changes={"seen": [mail]},
        fault=Fault(party=Party.CONNECTION, message=f"No user {mail}"),
    )
    hidden, _ = redact(whole, Rules())
    assert mail not in hidden.model_dump_json()
    assert hidden.inputs[1].image.data == ""
    assert hidden.result_of(hidden.steps[0]).result == {"[EMAIL_1]": [{"image": "[EMAIL_1]"}]}


def test_replacements_keep_numbers_numbers():
    hidden, _ = redact(turn("4111 1111 1111 1111", number=4111111111111111, text="4111111111111111"), Rules())
    assert mentions(hidden)["[CARD_1]"].is_number
    replaced = restore(hidden, Masks(values={"[CARD_1]": "4242 4242 4242 4242"}))
    assert replaced.steps[0].args == {"number": 4242424242424242, "text": "4242 4242 4242 4242"}


def test_overlapping_patterns_leave_nothing_showing_and_never_mask_a_placeholder():
    assert masked("[CARD_1] abcdef", patterns=["abcd", "cdef", r"\d+", "x*"]) == "[CARD_1] [PRIVATE_1]"


def test_a_pattern_that_runs_away_is_an_error():
    with pytest.raises(FaultError, match="Simplify"):
        masked("a" * 60 + "!", patterns=[r"(a|aa)+$"])


PIECES = ["ida@example.com", "IDA@example.com", "+1 415 555 2671", "4155552671", "4111111111111111", "[EMAIL_1]"]
TEXTS = st.lists(st.sampled_from([*PIECES, "MEM-12", " ", ", ", "12", "-", "x", " (number)"]), max_size=6).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, TEXTS, st.sampled_from([4155552671, 4111111111111111, -4155552671, 4155552671.0, 12.5]))
def test_restoring_gives_back_every_spelling_and_type(said, sent, number):
    original = turn(said, text=sent, number=number)
    hidden, masks = redact(original, Rules(patterns=[r"MEM-\d+"]))
    assert restore(hidden, masks).model_dump_json() == original.model_dump_json()
    assert "ida@" not in hidden.model_dump_json().lower()


@st.composite
def written_cards(draw):
    prefix, length = draw(st.sampled_from([("4", 16), ("55", 16), ("37", 15), ("6011", 16)]))
    digits = prefix + draw(st.text("0123456789", min_size=length - len(prefix) - 1, max_size=length - len(prefix) - 1))
    digits += luhn.calc_check_digit(digits)
    size = draw(st.sampled_from([1, 2, 4, 8, 16]))
    between = draw(st.sampled_from([" ", "  ", "-", ",", ", ", "\n", "\r\n", ".", " - ", "\u00a0"]))
    return between.join(digits[start : start + size] for start in range(0, length, size))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    written_cards(),
    st.sampled_from(["pay ", "Card:\n", "order 17: ", ""]),
    st.sampled_from(["", ".", " 100 USD", " €5"]),
)
def test_a_card_is_masked_however_it_is_grouped(card, before, after):
    longer = f"{before}[CARD_1] USD"  # the amount can make a card of 19 digits
    assert masked(before + card + after) in {f"{before}[CARD_1]{after}", longer}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([("DE", 18), ("ES", 20), ("AT", 16)]), st.randoms(), st.sampled_from([" ", "", "-"]))
def test_an_iban_is_masked_however_it_is_grouped(country, random, between):
    account = "".join(random.choices("0123456789", k=country[1]))
    number = country[0] + iban.calc_check_digits(f"{country[0]}00{account}") + account
    assert masked(f"To {iban.format(number, between)} please") == "To [IBAN_1] please"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Phone number on the account: 415-555-2677", "Phone number on the account: [PHONE_1]"),
        ("415-555-2677x12", "[PHONE_1]x12"),
        ("The CVV is 123.", "The CVV is [SECRET_1]."),
        ("security code on the back: 9021", "security code on the back: [SECRET_1]"),
        ("4111 1111 1111 1111 12/28 737", "[CARD_1] 12/28 [SECRET_1]"),
        ("My password is hunter2.", "My password is [SECRET_1]."),
        ("password: swordfish", "password: [SECRET_1]"),
        ('Mein Passwort lautet "blauer Wal"', 'Mein Passwort lautet "[SECRET_1]"'),
        ("I am 536-90-4399", "I am [ID_1]"),
        ("Soy 54362315K", "Soy [ID_1]"),
        ("It is AB 12 34 56 C.", "It is [ID_1]."),
        ("my passport number is X1234567", "my passport number is [ID_1]"),
        ("gb82 west 1234 5698 7654 32", "[IBAN_1]"),
    ],
)
def test_secrets_and_ids_are_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The password is incorrect. I forgot my password, and need a password reset.",
        "Your PIN has 4 digits. A passport costs £93.50, and takes until 2027-01-05.",
        "Rooms 12, 15, 18, 22, 24, 31, 33, 40, 41, 45, 47, 52, 58, 60",
        "pi is near 3.4242424242424242",
    ],
)
def test_talk_about_secrets_is_not_masked(text):
    assert masked(text) == text


def test_a_value_is_known_by_its_key_or_by_the_question_that_it_answers():
    asking = Turn(inputs=[UserInput(text="123 rooms")], steps=[Message(text="What is the card's CVV?")])
    turns = [
        asking,
        turn("It is 123", phones=["91234567"], new_password="swordfish", ssn=536904399, password_reset="sent"),
    ]
    first, second = redact(Conversation(turns=turns), Rules())[0].turns
    assert (first.inputs[0].text, second.inputs[0].text) == ("123 rooms", "It is [SECRET_1]")
    args = {"phones": ["[PHONE_1]"], "new_password": "[SECRET_2]", "ssn": "[ID_1] (number)", "password_reset": "sent"}
    assert second.tool_calls[0].args == args
