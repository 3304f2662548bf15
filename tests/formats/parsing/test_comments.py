from tests.formats.samples import read


def test_an_imported_file_warns_of_a_text_that_a_hash_cuts_short_but_not_of_a_comment():
    text = (
        "conversations:\n- conversation: A\n  turns:\n  - user: Cancel order #4411\n    agent: It is done # checked\n"
    )
    [warning] = read(text.encode(), "goldens.yaml").warnings
    assert (warning.line, "“#4411”" in warning.message) == (4, True)
