from evalconsole.engine.schema.cases import ExpectedMessage
from evalconsole.formats.tables.mapping import ColumnMapping
from tests.formats.samples import read


def sample(content, name="ours.csv"):
    [table] = read(content, name).tables
    return table


def mapped(content, filename="ours.csv", **changes):
    """By the guessed columns, with these changes."""
    table = sample(content, filename)
    return read(content, filename, mappings={table.fingerprint: table.guess.model_copy(update=changes)})


def chosen(content, **columns):
    """By these columns alone."""
    return read(content, "ours.csv", mappings={sample(content).fingerprint: ColumnMapping(**columns)})


def outline(reading):
    """Each case's turns by its name, as `said > reply & further reply | its alternative`."""
    assert reading.errors == []

    def shown(turn):
        replies = (" | ".join(one.acceptable) for one in turn.expectations if isinstance(one, ExpectedMessage))
        return " > ".join(filter(None, [" + ".join(sent.text for sent in turn.inputs), " & ".join(replies)]))

    return {case.name: list(map(shown, case.turns)) for case in reading.cases}


def warned(reading):
    return "\n".join(map(str, reading.warnings))
