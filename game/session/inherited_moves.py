"""Games that start with moves copied from another game, as with Play from here."""

from game.records import Node, Record

INHERITED_TAG = "FromPly"


def record_from(node: Node) -> Record:
    """Return a new record of the moves that lead to a node, without their comments."""
    first, *played = node.path()
    root = end = Node(first.position)
    for step in played:
        end = end.add(step.move)
    return Record(root, tags={INHERITED_TAG: str(len(played))} if played else {})


def inherited_plies(record: Record) -> int:
    """Return how many plies a game copied from another."""
    text = record.tags.get(INHERITED_TAG, "")
    return int(text[:9]) if text.isdecimal() else 0
