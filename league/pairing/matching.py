"""Minimum-cost matching, by whichever graph library is installed."""

from collections.abc import Sequence

from league.pairing.seating import Pair, pair

Edge = tuple[int, int, int]
"""Two vertices, numbered from 0, and the cost of matching them."""


def cheapest_matching(vertices: int, edges: Sequence[Edge]) -> list[Pair]:
    """As many pairs as the edges allow, at the least total cost."""
    ceiling = 1 + max((cost for _, _, cost in edges), default=0)
    weighted = [(one, other, ceiling - cost) for one, other, cost in edges]
    try:
        import rustworkx
    except ImportError:  # It has no wheel for Windows on ARM.
        import networkx

        slow = networkx.Graph()
        slow.add_weighted_edges_from(weighted)
        matched = networkx.max_weight_matching(slow, maxcardinality=True)
    else:
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(vertices))
        graph.add_edges_from(weighted)
        matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(pair(*two) for two in matched)
