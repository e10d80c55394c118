"""Where the store is, and commands that reach that same file, quoted for the user's shell."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from legal.text.patterns import compiled

_BARE_ON_WINDOWS = compiled(r"[\w-]+")
# Between double quotes cmd leaves these alone, but PowerShell does not.
_LIVE_IN_POWERSHELL = compiled(r'[`"“”„]|\$(?!\\)')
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


def program() -> list[str]:
    """This install's `houki` by its full path, for what runs with no shell and so with another PATH."""
    script = shutil.which("houki", path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-P", "-m", "cli"]


def default_path() -> Path:
    from platformdirs import user_data_path  # slow to load, and of no use when the store is named

    return user_data_path("houki-mirror", appauthor=False) / "houki.db"


PATH_VARIABLES = ("HOUKI_DB_PATH", "HOUKI_NTA_DB_PATH", "HOUKI_EGOV_DB_PATH")


@dataclass(frozen=True)
class Location:
    path: Path
    setting: str = "--db-path"  # or one of PATH_VARIABLES, or "default"

    @classmethod
    def choose(cls, db_path: str | None = None) -> "Location":
        choices = {"--db-path": db_path} | {name: os.environ.get(name) for name in PATH_VARIABLES}
        for setting, value in choices.items():
            if value:
                return cls(Path(value).expanduser().absolute(), setting)
        return cls(default_path(), "default")

    @property
    def shown(self) -> str:
        """The path for tool results, which should not give away the user's name."""
        inside = self._inside_home()
        return f"~/{inside}" if inside else str(self.path)

    @property
    def uri(self) -> str:
        """For SQLite, which refuses the host that `Path.as_uri` makes of a UNC path's server."""
        path = quote(os.fsencode(self.path.as_posix()), safe="/:")
        return f"file://{path}" if path.startswith("/") else f"file:///{path}"

    def command(self, *arguments: str) -> str:
        """A `houki` command line that reaches this store, for the shells of the system that it is on."""
        if isinstance(self.path, PureWindowsPath):
            # cmd and PowerShell set variables differently, and `houki` expands the `~` itself.
            store = [] if self.setting == "default" else ["--db-path", self.shown]
            return windows_command("houki", [*arguments, *store])
        command = shlex.join(["houki", *arguments])
        if self.setting == "default":
            return command
        inside = self._inside_home()
        path = posix_path(inside or str(self.path), inside_home=bool(inside))
        if self.setting == "--db-path":
            return f"{command} --db-path={path}"
        return f"{self.setting}={path} {command}"

    def _inside_home(self) -> str | None:
        home = Path.home()
        if home.parent == home or not self.path.is_relative_to(home):
            return None
        return self.path.relative_to(home).as_posix()
