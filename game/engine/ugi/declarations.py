"""An engine's `option` lines: the values that each option accepts."""

import re
from typing import NamedTuple, Self

_LINE = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)")
_WHOLE = "-?[0-9]{1,19}"


class Declaration(NamedTuple):
    """One option. Without bounds or choices it accepts any value."""

    name: str
    bounds: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()

    @classmethod
    def read(cls, line: str) -> Self | None:
        """Read an `option` line."""
        if not (found := _LINE.fullmatch(line)):
            return None
        name, kind, rest = found.groups()
        if kind == "spin" and (ends := re.search(rf"\bmin\s+({_WHOLE})\s+max\s+({_WHOLE})", rest)):
            return cls(name, (int(ends[1]), int(ends[2])))
        choices = ["true", "false"] if kind == "check" else re.split(r"\svar\s", rest)[1:]
        return cls(name, choices=tuple(map(str.strip, choices)))

    def line(self, default: object) -> str:
        """Return the `option` line that declares it."""
        if self.bounds:
            kind, rest = "spin", " min {} max {}".format(*self.bounds)
        elif self.choices == ("true", "false"):
            kind, rest = "check", ""
        else:
            kind, rest = "combo", "".join(f" var {choice}" for choice in self.choices)
        return f"option name {self.name} type {kind} default {str(default).lower()}{rest}"

    def value_error(self, value: str) -> str | None:
        """Say why a value is not accepted, if it is not. The protocol is always in English."""
        if self.bounds:
            least, most = self.bounds
            if not re.fullmatch(_WHOLE, value) or not least <= int(value) <= most:
                return f"{self.name} takes a whole number from {least} to {most}, not {value!r}"
        elif self.choices and value.lower() not in map(str.lower, self.choices):
            return f"{self.name} takes one of {', '.join(self.choices)}"
        return None
