"""What a backup holds: this manifest, a file of JSON lines for each table, and the stored files."""

from datetime import datetime
from hashlib import pbkdf2_hmac
from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

MANIFEST = "manifest.json"
FORMAT = 2


def key_check_of(secret_key: str) -> str:
    return pbkdf2_hmac("sha256", secret_key.encode(), b"evalconsole backup", 600_000).hex()


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


def _inside_its_folder(name: str) -> str:
    if not PurePosixPath(name).parts or PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
        raise ValueError("a stored file lies outside its folder")
    return name


class Label(BaseModel):
    """The part that no later format may change, so that an older release can tell that it is too old."""

    kind: Literal["evalconsole backup"]
    format: int
    version: str


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(Label):
    created_at: datetime
    key_check: str = ""  # tells whether a secret key is the one that encrypted its secrets
    secret_key: str = Field(default="", repr=False)  # in format 1
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    files: list[Annotated[str, AfterValidator(_inside_its_folder)]]

    @property
    def row_count(self) -> int:
        return sum(table.rows for table in self.tables.values())
