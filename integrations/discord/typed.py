"""What people type into a command or a form, in the words of `fracas act`."""

import re
from collections.abc import Sequence

from integrations.discord.api import Json
from integrations.phrases import BadPhrase, read_rolls

_WORD = re.compile(r"""(?:(?<![^\s=])(?:"[^"]*"|“[^”]*”|'[^']*')|\S)+""")
_QUOTED = re.compile(r"""(?:^|(?<==))(?:"([^"]*)"|“([^”]*)”|'([^']*)')$""")


def words_in(text: str) -> list[str]:
    """Quotes, a phone's too, hold words together. An apostrophe inside a name is only that."""
    return [_QUOTED.sub(lambda quoted: "".join(quoted.groups("")), word) for word in _WORD.findall(text)]


def dice_in(text: str, purposes: Sequence[str] = ()) -> Json:
    """`attack=15 damage=3,4`, or the faces alone if there is only one purpose."""
    text = re.sub(r"\s*([=,:])\s*", r"\1", text.strip())
    if text and "=" not in text:
        if len(purposes) != 1:
            raise BadPhrase(f"Say what each roll is for, as in {next(iter(purposes), 'attack')}=15.")
        text = f"{purposes[0]}={','.join(text.split())}"
    return read_rolls(text.split())
