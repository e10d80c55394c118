"""Where the store is, and commands that reach that same file."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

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
        return cls(user_data_path("houki-mirror", appauthor=False) / "houki.db", "default")

    @property
    def shown(self) -> str:
        """The path for tool results, which should not give away the user's name."""
        inside = self._inside_home()
        return f"~/{inside}" if inside else str(self.path)

    def command(self, *arguments: str) -> str:
        """A `houki` command line that reaches this store from any POSIX shell."""
        command = shlex.join(["houki", *arguments])
        if self.setting == "default":
            return command
        if self.setting == "--db-path":
            return f"{command} --db-path={self._shell_path()}"
        return f"{self.setting}={self._shell_path()} {command}"

    def _inside_home(self) -> str | None:
        home = Path.home()
        if home.parent == home or not self.path.is_relative_to(home):
            return None
        return self.path.relative_to(home).as_posix()

    def _shell_path(self) -> str:
        inside = self._inside_home()
        if inside and not set(inside) & set('$`"\\!'):
            return f'"$HOME/{inside}"'
        quoted = "'" + (f"/{inside}" if inside else str(self.path)).replace("'", "'\\''") + "'"
        return f'"$HOME"{quoted}' if inside else quoted
