"""What a long job on the library has done."""

from dataclasses import dataclass, field

from game.i18n import ngettext


@dataclass
class Report:
    """One step of a job, or the sum of its steps."""

    share: float = 0
    """How much of the whole job is done, from 0 to 1."""
    added: int = 0
    skipped: int = 0
    updated: int = 0
    """Games that were there already, and have gained tags."""
    studies: int = 0
    """Games that were there already but came with other notes or tags, and so became studies."""
    faults: list[str] = field(default_factory=list)
    """Why each game that was left out cannot be read."""
    warnings: list[str] = field(default_factory=list)

    def include(self, step: "Report") -> None:
        """Add the next step."""
        self.share = step.share
        self.added += step.added
        self.skipped += step.skipped
        self.updated += step.updated
        self.studies += step.studies
        self.faults += step.faults
        self.warnings += step.warnings

    def __str__(self) -> str:
        added = ngettext("{count} game added", "{count} games added", self.added)
        return ", ".join(filter(None, (added, self.remarks)))

    @property
    def remarks(self) -> str:
        """What there is to say besides how many games were added."""
        parts = []
        if count := self.skipped:
            parts.append(ngettext("{count} was already there", "{count} were already there", count))
        if count := self.updated:
            parts.append(
                ngettext("{count} known game gained tags", "{count} known games gained tags", count)
            )
        if count := self.studies:
            parts.append(
                ngettext(
                    "{count} known game with new notes was kept as a study",
                    "{count} known games with new notes were kept as studies",
                    count,
                )
            )
        if count := len(self.faults):
            parts.append(ngettext("{count} cannot be read", "{count} cannot be read", count))
        if count := len(self.warnings):
            parts.append(ngettext("{count} warning", "{count} warnings", count))
        return ", ".join(parts)
