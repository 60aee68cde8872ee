"""The named people who sign, since bench computers share a login."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.record import Record

UserRole = Literal["analyst", "reviewer", "manager"]
ROLES: dict[UserRole, str] = {
    "analyst": "signs cases as their analyst",
    "reviewer": "reviews other people's cases",
    "manager": "approves and retires methods, and manages users",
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


class Signature(Record, frozen=True):
    user: str  # the user's id
    name: str
    role: UserRole
    at: str  # ISO 8601, with its time zone
    signed: str  # the hash of what was signed
    comment: str = ""
