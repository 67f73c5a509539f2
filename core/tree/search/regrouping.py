"""Carry sorted columns down to the children, branch after branch, without sorting them again."""

from collections.abc import Callable

import numpy as np

from core.tree.search.segments import Segments, gather

# Takes (lines, positions) of a level's entries, and writes the lines below into its second
# argument. Returns the flat position that each new entry came from.
Regroup = Callable[[np.ndarray, np.ndarray], np.ndarray]
BITS_IN_A_BYTE = 8


def regrouping(
    source: np.ndarray, group: np.ndarray, groups: int, chosen: np.ndarray, new_index: np.ndarray
) -> Regroup:
    """Moved entry i came from entry `source[i]` and takes branch `group[i]`. Only those `chosen`
    go on, under their `new_index`."""
    count = int(source[-1]) + 1
    if count < len(source) and groups <= BITS_IN_A_BYTE:
        origin, branch = source.take(chosen), group.take(chosen)
        # Only a bootstrap sample sends one entry twice down the same branch.
        if not ((origin[1:] == origin[:-1]) & (branch[1:] == branch[:-1])).any():
            return _by_marking(count, origin, branch, groups, new_index)
    copies = Segments.of(source) if count < len(source) else None
    renumbered = np.empty(len(group), dtype=np.intp)
    renumbered[chosen] = new_index

    def regroup(entry: np.ndarray, out: np.ndarray) -> np.ndarray:
        if copies is not None:
            repeats = Segments(gather(copies.sizes, entry).ravel())
            first = gather(copies.starts, gather(entry, repeats.owner))
            entry = (first + repeats.within).reshape(-1, len(group))
        moves = partition(gather(group, entry), groups, len(chosen))
        gather(renumbered, gather(entry, moves), out)
        return moves if copies is None else gather(repeats.owner, moves)

    return regroup


def _by_marking(
    count: int, source: np.ndarray, group: np.ndarray, groups: int, new_index: np.ndarray
) -> Regroup:
    """An entry has a bit for each branch that it takes, so a divided one need not be copied."""
    bits = (1 << np.arange(groups)).astype(np.uint8)
    marks = np.zeros(count, dtype=np.uint8)
    np.add.at(marks, source, bits.take(group))
    branch_start = group * np.intp(count)
    renumbered = np.empty(groups * count, dtype=np.intp)
    renumbered[branch_start + source] = new_index

    def regroup(entry: np.ndarray, out: np.ndarray) -> np.ndarray:
        marked = gather(marks, entry).ravel()
        parts = [(marked & bit != 0).nonzero()[0].reshape(len(entry), -1) for bit in bits]
        moves = np.concatenate(parts, axis=1)
        entry = gather(entry, moves)
        entry += branch_start
        gather(renumbered, entry, out)
        return moves

    return regroup


def partition(group: np.ndarray, groups: int, kept: int) -> np.ndarray:
    """Flat indices that arrange each line by group, stably, and drop the finished."""
    if groups <= 4:
        flat = group.ravel()
        parts = [(flat == number).nonzero()[0].reshape(len(group), -1) for number in range(groups)]
        return np.concatenate(parts, axis=1)
    # Sorting (group, index) packed into one integer is three times as fast as a stable argsort.
    index_bits = group.size.bit_length()
    packed_type: type = np.uint32 if index_bits + 8 * group.itemsize <= 32 else np.uint64
    packed = group.astype(packed_type) << packed_type(index_bits)
    packed |= np.arange(group.size, dtype=packed_type).reshape(group.shape)
    packed.sort(axis=1)
    return (packed[:, :kept] & packed_type((1 << index_bits) - 1)).astype(np.intp)
