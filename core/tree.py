"""A small decision tree, whose probabilities are the shares of the classes in its leaves."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices
from .predictions import finite_rows, labelled_rows


@dataclass(frozen=True)
class Node:
    """A leaf if it has no children. Otherwise rows with `column` at most `threshold` go to the first child."""

    shares: Array
    column: int = 0
    threshold: float = 0.0
    children: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Tree:
    root: Node
    columns: int

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of class 1 or, with more than two classes, a column for each."""
        X = finite_rows(X, self.columns)
        leaves: list[Array] = []
        leaf_of_row, waiting = np.empty(len(X), dtype=int), [(self.root, np.arange(len(X)))]
        while waiting:
            node, rows = waiting.pop()
            if node.children:
                left = X[:, node.column][rows] <= node.threshold
                waiting += zip(node.children, (rows.compress(left), rows.compress(~left)), strict=True)
            else:
                leaf_of_row[rows] = len(leaves)
                leaves.append(node.shares)
        shares = np.array(leaves)
        return (shares[:, 1] if shares.shape[1] == 2 else shares).take(leaf_of_row, axis=0)


def decision_tree(X: ArrayLike, y: ArrayLike, depth: int = 4, min_leaf: int = 1) -> Tree:
    """Split again and again where Gini impurity falls most, up to `depth` times, with `min_leaf` rows in a leaf."""
    X, labels, classes = labelled_rows(X, y)
    if not (0 <= depth <= 100 and min_leaf >= 1):
        raise ValueError(f"depth must be from 0 to 100 and min_leaf at least 1, not {depth} and {min_leaf}.")
    columns, each = np.ascontiguousarray(X.T), np.arange(X.shape[1])[:, None]
    members = (labels == np.arange(classes)[:, None]).astype(float)

    def grow(order: Indices, counts: Array, depth: int) -> Node:
        """`order` lists the node's rows once for each column, sorted by that column."""
        n = order.shape[1]
        if depth == 0 or counts.max() == n or n < 2 * min_leaf:
            return Node(counts / n)
        cuts, sizes = slice(min_leaf - 1, n - min_leaf), np.arange(min_leaf, n - min_leaf + 1.0)
        values, left = columns[each, order], members.take(order, axis=1).cumsum(axis=2)[:, :, cuts]
        # Gini impurity falls by how far the left side's counts are from their fair share, squared and scaled.
        excess = left - (counts / n)[:, None, None] * sizes
        gain = np.einsum("kjn,kjn->jn", excess, excess) / (sizes * (n - sizes))
        gain[values[:, cuts] == values[:, min_leaf : n - min_leaf + 1]] = -1
        column, cut = divmod(int(gain.argmax()), len(sizes))
        if gain[column, cut] < 0:
            return Node(counts / n)
        below, above = values[column, cut + min_leaf - 1 :][:2]
        goes_left, on_left = (columns[column][order] <= below).ravel(), left[:, column, cut].copy()
        del values, left, excess, gain
        sides = (goes_left, on_left), (~goes_left, counts - on_left)
        children = (grow(order.compress(side).reshape(len(order), -1), part, depth - 1) for side, part in sides)
        middle = (below + above) / 2
        return Node(counts / n, column, float(middle if middle < above else below), tuple(children))

    return Tree(grow(np.argsort(columns, axis=1), members.sum(axis=1), depth), X.shape[1])
