"""Write into a user's folder without ever replacing or deleting a file that is not ours."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from course_utils._utils.files import write_atomically
from course_utils.exceptions import WebError

RECORD = ".course-web.json"


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Folder:
    """Files are written in named groups. A record holds the fingerprint of each one."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.groups: dict[str, dict[str, Any]] = {}
        if (record := root / RECORD).exists():
            try:
                self.groups = dict(json.loads(record.read_bytes())["groups"])
            except ValueError, KeyError, TypeError:
                raise WebError(f"{record} is damaged: build into an empty folder.") from None

    def memo(self, group: str) -> Any:
        """What was noted with a group, or None if any of its files is missing."""
        entry = self.groups.get(group, {"files": {}, "memo": None})
        whole = all((self.root / name).is_file() for name in entry["files"])
        return entry["memo"] if whole else None

    def write(self, group: str, files: Mapping[str, bytes], memo: Any = None) -> None:
        """Make the group consist of `files`. If a user's file is in the way, write nothing."""
        before = self.groups.get(group, {}).get("files", {})
        after = {name: fingerprint(content) for name, content in files.items()}
        found = {name: self._on_disk(name) for name in before | after}
        for name in after:
            if found[name] not in (None, before.get(name), after[name]):
                raise WebError(
                    f"{self.root / name} is your own file, or was edited, so it was not "
                    "overwritten. Move it away, or choose another folder."
                )
        for name in after:
            if found[name] != after[name]:
                write_atomically(self.root / name, files[name])
        for name in before.keys() - after.keys():
            if found[name] == before[name]:
                (self.root / name).unlink()
        entry = {"files": after, "memo": memo}
        if self.groups.get(group) != entry:
            self.groups[group] = entry
            write_atomically(self.root / RECORD, json.dumps({"groups": self.groups}).encode())

    def _on_disk(self, name: str) -> str | None:
        path = self.root / name
        return fingerprint(path.read_bytes()) if path.exists() else None
