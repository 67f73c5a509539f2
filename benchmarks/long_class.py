"""The class for twice as long as its undo histories take to fill, to see memory level off."""

from benchmarks import classroom


def run() -> None:
    classroom.run(minutes=20)
