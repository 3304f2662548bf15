"""How the command line and the API say what a team's own tables hold, and what they are told to say."""

import re
import shlex
from collections.abc import Sequence
from typing import Literal

from apps.exchange.models import Mappings
from evalconsole.formats.tables.mapping import Answers, ColumnMapping, Question, Role, TableSample
from evalconsole.formats.tables.sample import column_named

ColumnRole = Role | Literal["alternative"]


class TableChoices(Answers):
    columns: dict[ColumnRole, list[str]] = {}  # each table takes the one that it has, or all of its alternatives
    no_header: bool = False

    @property
    def answers(self) -> dict[str, str]:
        return self.model_dump(include=set(Answers.model_fields), exclude_none=True)

    def mappings(self, tables: Sequence[TableSample], remembered: Mappings) -> Mappings:
        """For those of the tables that these choices are about."""
        if not self.columns:
            plain = (table for table in tables if self.no_header and 0 < len(table.letters) <= 2)
            return {table.fingerprint: _question_and_answer(table) for table in plain}
        mappings = {table.fingerprint: self._mapping(table) for table in tables}
        fitting = [table for table in tables if self._fits(table, mappings[table.fingerprint])]
        found = {role for table in fitting for role in self.columns if self._found(table, role)}
        if found != set(self.columns):  # so that the reader says which column is missing
            return {table.fingerprint: self._as_given(mappings[table.fingerprint]) for table in fitting or tables}
        others = (table for table in tables if not table.guess.has_input and table.fingerprint not in remembered)
        skipped = {table.fingerprint: ColumnMapping(skip=True) for table in others}
        return skipped | {table.fingerprint: mappings[table.fingerprint] for table in fitting}

    def _lacks_header(self, table: TableSample) -> bool:
        """Beside a sheet without a header there can be one with."""
        named = {heading for _, heading in table.guess.columns} & set(self.columns.get("user_text", ()))
        return self.no_header and bool(table.letters) and (table.guess.no_header or not named)

    def _found(self, table: TableSample, role: ColumnRole) -> list[str]:
        lettered = [f"Column {letter}" for letter in table.letters]
        by_heading, by_letter = (table.headings, list[str]()), (lettered, table.letters)
        no_header = self._lacks_header(table)
        for headings, letters in (by_letter, by_heading) if no_header else (by_heading, by_letter):
            positions = (column_named(name, headings, letters) for name in self.columns.get(role, ()))
            if found := [(lettered if no_header else table.headings)[at] for at in positions if at is not None]:
                return found
        return []

    def _mapping(self, table: TableSample) -> ColumnMapping:
        mapping = ColumnMapping(no_header=self._lacks_header(table), alternatives=self._found(table, "alternative"))
        for role in self.columns.keys() - {"alternative"}:
            found, guessed = self._found(table, role), getattr(table.guess, role)
            setattr(mapping, role, guessed if guessed in found else next(iter(found), None))
        return mapping

    def _fits(self, table: TableSample, mapping: ColumnMapping) -> bool:
        """It may lack a role that another table has, but not have it under a heading that was not given."""
        missed = (role for role, _ in table.guess.columns if role in self.columns and not getattr(mapping, role))
        return bool(mapping.user_text or mapping.text) and not any(missed)

    def _as_given(self, mapping: ColumnMapping) -> ColumnMapping:
        given = {
            role: getattr(mapping, role) or names[0] for role, names in self.columns.items() if role != "alternative"
        }
        return mapping.model_copy(update=given | {"alternatives": self.columns.get("alternative", [])})

    def way_out(self, tables: Sequence[TableSample], mappings: Mappings) -> str:
        """The options with which these tables would be read. `mappings` are those that were tried."""
        questions = {question.key: question for table in tables for question in table.questions}.values()
        meanings = [line for question in questions for line in _meanings(question)]
        if all(table.questions and table.fingerprint in mappings for table in tables):
            return "\n".join(["Add the options that say which reading is right.", *meanings])
        options = [option for table in _suggestible(tables) for option in self._options(table)]
        options += [_option(key, value) for key, value in self.answers.items()]
        options += [_option(one.key, one.likeliest) for one in questions if one.key not in self.answers]
        meanings = ["Check these choices in it.", *meanings] if meanings else []
        return "\n".join([f"Name the columns, for example: {' '.join(dict.fromkeys(options))}", *meanings])

    def _options(self, table: TableSample) -> list[str]:
        guess = table.guess if table.guess.has_input else table.fallback
        no_header = guess.no_header or (self.no_header and bool(table.letters))
        names = {f"Column {letter}": letter for letter in table.letters} if guess.no_header else {}
        names = names or (dict(zip(table.headings, table.letters, strict=True)) if no_header else {})
        columns = [
            *guess.model_copy(update={"alternatives": []}).columns,
            *(("alternative", one) for one in guess.alternatives),
        ]
        return ["--no-header"] * no_header + [
            _option("column", f"{role}={names.get(one, one)}") for role, one in columns
        ]


def _suggestible(tables: Sequence[TableSample]) -> Sequence[TableSample]:
    """Sheets that do not look like test cases are left out, if some do."""
    return [table for table in tables if table.guess.has_input] or tables


def _question_and_answer(table: TableSample) -> ColumnMapping:
    roles = zip(("user_text", "expected_reply"), table.letters, strict=False)
    plain = ColumnMapping.model_validate({"no_header": True} | {role: f"Column {letter}" for role, letter in roles})
    return table.guess if table.guess.no_header else plain


def _meanings(question: Question) -> list[str]:
    return [
        f"  {_option(question.key, option.value)}: {option.meaning} "
        f"({option.case_count:,} test case{'s' * (option.case_count != 1)})"
        for option in question.options
    ]


def _option(key: str, value: str) -> str:
    """Double quotes work in Windows's shells too."""
    is_plain, is_expanded = re.fullmatch(r"\w[\w=.-]*", value), re.search(r'[$`"\\!]', value)
    written = value if is_plain else shlex.quote(value) if is_expanded else f'"{value}"'
    return f"--{key.replace('_', '-')} {written}"
