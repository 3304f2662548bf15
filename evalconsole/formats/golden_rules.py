"""What holds for a golden, whichever file it comes from."""

from evalconsole.engine.common import limits
from evalconsole.engine.schema.cases import Expectation, ExpectedToolCall, ExpectedToolResponse, Golden

TOO_MANY_CASES = f"The file has more than {limits.CASES_PER_IMPORT:,} test cases, the limit for one import. Split it."
CHECKS_NOTHING = "This test case checks nothing, so it can never pass. Add an expected reply, tool call or hand-off."


def checks_nothing(golden: Golden) -> bool:
    expectations = (expectation for turn in golden.turns for expectation in turn.expectations)
    checks = any(map(_is_required, expectations))
    return not (checks or golden.must_occur or golden.judged_expectations)


def _is_required(expected: Expectation) -> bool:
    is_optional = isinstance(expected, ExpectedToolCall) and expected.optional
    return not (is_optional or expected.context_only or isinstance(expected, ExpectedToolResponse))


def join_responses(expectations: list[Expectation]) -> list[Expectation]:
    """Give each response to the first open call of its tool: one before it if there is any, else one after it."""
    open_calls: dict[str, list[ExpectedToolCall]] = {}
    joined: set[int] = set()

    def join(position: int, response: ExpectedToolResponse) -> None:
        if position not in joined and (calls := open_calls.get(response.name)):
            call = calls.pop(0)
            call.response = response.response
            if response.note:
                call.note = f"{call.note}\n{response.note}" if call.note else response.note
            joined.add(position)

    for position, expectation in enumerate(expectations):
        if isinstance(expectation, ExpectedToolCall) and expectation.response is None:
            open_calls.setdefault(expectation.name, []).append(expectation)
        elif isinstance(expectation, ExpectedToolResponse):
            join(position, expectation)
    for position, expectation in enumerate(expectations):
        if isinstance(expectation, ExpectedToolResponse):
            join(position, expectation)
    return [expectation for position, expectation in enumerate(expectations) if position not in joined]
