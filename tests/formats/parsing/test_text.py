import pytest

from evalconsole.formats.parsing.text import decode


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1252", "How much?,£5"),
        ("cp1252", "Größe?,It’s 5 €"),
        ("cp1250", "Gdzie jest paczka?,Już w drodze, proszę czekać"),
        ("cp1251", "Где посылка?,В пути."),
        ("cp1253", "Πού είναι;,Έρχεται"),
        ("cp932", "荷物はどこですか,配送中です"),
        ("gbk", "包裹在哪里,在路上"),
        ("cp949", "택배 어디예요,배송 중입니다"),
    ],
)
def test_a_short_file_in_a_code_page_is_not_garbled(encoding, row):
    text = f"Question,Answer\n{row}\n"
    decoded = decode(text.encode(encoding))
    assert (decoded.content, bool(decoded.guessed)) == (text, True)


def test_a_file_in_two_encodings_is_refused():
    assert decode("Größe ändern\n".encode() + "Café für zwei\n".encode("cp1252")) is None
