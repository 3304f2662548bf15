"""Pairs expected calls with actual ones, one to one, for the best total."""

from collections.abc import Sequence

_SCALE = 10**12  # whole numbers keep the solver exact; among equal pairings, the one in order wins


def needs_solver(scores: Sequence[Sequence[float]]) -> bool:
    return len(scores) > 1 and len(scores[0]) > 1


def best_pairs(scores: Sequence[Sequence[float]]) -> dict[int, int]:
    """Row to column, with as many pairs as the shorter side allows."""
    if not needs_solver(scores):
        cells = [(row, column) for row, line in enumerate(scores) for column in range(len(line))]
        return dict([max(cells, key=lambda cell: scores[cell[0]][cell[1]])] if cells else [])
    import networkx  # slow to load, and most turns offer no choice

    graph: networkx.Graph[int] = networkx.Graph()
    for row, line in enumerate(scores):
        for column, score in enumerate(line):  # columns are negative nodes
            graph.add_edge(row, ~column, weight=round(score * _SCALE) - abs(row - column))
    return {max(pair): ~min(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True)}
