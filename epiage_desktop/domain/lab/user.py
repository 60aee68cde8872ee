"""The named people who sign, since bench computers share a login."""

from typing import ClassVar, Literal

from msgspec import UNSET, UnsetType

from epiage_desktop.domain.common.messages import Message, message
from epiage_desktop.domain.common.record import Record

UserRole = Literal["analyst", "reviewer", "manager"]
ROLES: dict[UserRole, str] = {
    "analyst": "signs cases as their analyst",
    "reviewer": "reviews other people's cases",
    "manager": "approves and retires methods, and manages users",
}
ROLE_NAMES: dict[UserRole, Message] = {
    "analyst": message("role.analyst"),
    "reviewer": message("role.reviewer"),
    "manager": message("role.manager"),
}


class Passphrase(Record, frozen=True):
    """An scrypt key with its own costs, so that they can be raised without locking anyone out."""

    salt: bytes
    key: bytes
    n: int
    r: int
    p: int


class User(Record, frozen=True):
    KIND: ClassVar[str] = "user"

    id: str
    name: str
    roles: tuple[UserRole, ...]  # none for someone who has left; their signatures stand
    passphrase: Passphrase


class Login(Record, frozen=True):
    """What a person types to sign. It is never stored."""

    name: str
    passphrase: str

    def __repr__(self) -> str:
        return "Login(...)"


class SignedContent(Record, frozen=True, kw_only=True):
    """All that a signature on a case stands for. It lapses if any of these changes."""

    SINCE: ClassVar[int] = 2

    basis: str  # the hash of the inputs, the method and the decisions
    results: str  # the hash of the ages and the findings
    rules: int  # the version of the checks that made the findings
    probe_reference: str  # its hash


class Signature(Record, frozen=True):
    ADDED: ClassVar[dict[str, int]] = {"content": 2}

    user: str  # the user's id
    name: str
    role: UserRole
    at: str  # ISO 8601, with its time zone
    signed: str  # the hash of what was signed: a method, or `content`, or in format 1 a case's basis
    comment: str = ""
    content: SignedContent | UnsetType = UNSET
