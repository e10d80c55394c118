"""Words quoted for the shell that a user will paste them into."""

import re
from collections.abc import Sequence

_BARE_ON_WINDOWS = re.compile(r"[\w-]+")
# Between double quotes cmd leaves these alone, but PowerShell does not.
_LIVE_IN_POWERSHELL = re.compile(r'[`"“”„]|\$(?!\\)')
STOP_PARSING = "--%"  # PowerShell passes on the rest of the line as it is; cmd hands it to us, and we drop it


def posix_path(path: str, *, inside_home: bool) -> str:
    if inside_home and not set(path) & set('$`"\\!'):
        return f'"$HOME/{path}"'
    escaped = path.replace("'", "'\\''")
    return f"\"$HOME\"'/{escaped}'" if inside_home else f"'{escaped}'"


def windows_command(program: str, arguments: Sequence[str]) -> str:
    """One line for both cmd and PowerShell, since we cannot know which the user has open."""
    words = [_windows_word(argument) for argument in arguments]
    if any(_LIVE_IN_POWERSHELL.search(argument) for argument in arguments):
        words.insert(0, STOP_PARSING)
    return " ".join([program, *words])


def _windows_word(word: str) -> str:
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    one_line = re.sub(r"[\r\n]", " ", word)
    # Backslashes before a quote are doubled for the C runtime. `""` is a quote that leaves cmd inside the string.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", one_line).replace('"', '""')
    return f'"{escaped}"'
