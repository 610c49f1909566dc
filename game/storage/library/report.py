"""What a long job on the library has done."""

from dataclasses import dataclass, field
from itertools import compress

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
        skipped, updated, studies = self.skipped, self.updated, self.studies
        faults, warnings = len(self.faults), len(self.warnings)
        parts = (
            ngettext("{count} was already there", "{count} were already there", skipped),
            ngettext("{count} known game gained tags", "{count} known games gained tags", updated),
            ngettext(
                "{count} known game with new notes was kept as a study",
                "{count} known games with new notes were kept as studies",
                studies,
            ),
            ngettext("{count} cannot be read", "{count} cannot be read", faults),
            ngettext("{count} warning", "{count} warnings", warnings),
        )
        return ", ".join(compress(parts, (skipped, updated, studies, faults, warnings)))
