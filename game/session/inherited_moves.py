"""Where a game begins: at a start position, or after moves taken over from another game."""

from game.records import Node, Record

INHERITED_TAG = "FromPly"


def record_from(node: Node) -> Record:
    """Return a new record of the bare moves that lead to a node."""
    first, *played = node.path()
    root = end = Node(first.position)
    for step in played:
        end = end.add(step.move)
    return Record(root, tags={INHERITED_TAG: str(len(played))} if played else {})


def inherited_plies(record: Record) -> int:
    """Return how many plies a game took over."""
    text = record.tags.get(INHERITED_TAG, "")
    return int(text[:9]) if text.isdecimal() else 0
