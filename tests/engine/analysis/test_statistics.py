from evalconsole.engine.analysis.statistics import latency_of
from evalconsole.engine.schema.reports.records import Latency


def test_percentiles():
    assert latency_of(range(100, -1, -1)) == Latency(median=50, p90=90, p99=99, turns=101)


def test_percentiles_of_few_turns_stay_within_what_was_measured():
    assert latency_of([1, 2]) == Latency(median=1.5, p90=1.9, p99=1.99, turns=2)
    assert latency_of([0.4]) == Latency(median=0.4, p90=0.4, p99=0.4, turns=1)
    assert latency_of([]) is None
