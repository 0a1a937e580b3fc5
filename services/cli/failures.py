"""How a command fails. `main` prints the lines and exits with the status."""

from typing import Any


class Failed(Exception):
    """The command did not do its job, and changed nothing unless the lines say so."""

    status = 1

    def __init__(self, *lines: str) -> None:
        super().__init__(" ".join(lines))
        self.lines = lines


class Mistyped(Failed):
    """The command line makes no sense. The status is the one that an unknown option gets."""

    status = 2


class Unreachable(Failed):
    """The service gave no answer, so a write may or may not have happened."""

    status = 3


class Refused(Failed):
    """The service answered with a problem document."""

    def __init__(self, problem: dict[str, Any]) -> None:
        if (count := len(problem.get("errors", []))) > 1:
            super().__init__(f"{count} things are wrong ({problem['code']}):", *problem["detail"].split("\n"))
        else:
            super().__init__(f"{problem['detail']} ({problem['code']})")
        self.problem, self.code = problem, problem["code"]
        if self.code == "unavailable":
            self.status = Unreachable.status
