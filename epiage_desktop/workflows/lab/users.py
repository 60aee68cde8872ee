"""Named users, and the passphrases with which they sign."""

import hmac
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Text, joined, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.hashes import scrypt_key
from epiage_desktop.domain.lab.user import ROLE_NAMES, ROLES, Login, Passphrase, Signature, User, UserRole
from epiage_desktop.storage.workspace import Workspace, now

T = TypeVar("T")
SHORTEST_PASSPHRASE = 10
SCRYPT_COSTS = (2**15, 8, 3)  # n, r, p: 32 MB for each guess


def users(workspace: Workspace, role: UserRole | None = None) -> list[User]:
    """Everyone, or those who hold `role`."""
    return [user for user in workspace.all(User).values() if role is None or role in user.roles]


def sign_in(workspace: Workspace, login: Login, role: UserRole | None = None) -> User:
    """The user, if the passphrase is theirs and they hold `role`."""
    user = _user_named(workspace, login.name)
    stored = user.passphrase
    if not hmac.compare_digest(stored.key, scrypt_key(login.passphrase, stored.salt, stored.n, stored.r, stored.p)):
        raise Refusal("That passphrase is not right. A manager can set a new one under Users.")
    if not user.roles:
        raise Refusal(f"{user.name} no longer has a role in this workspace.")
    if role and role not in user.roles:
        raise Refusal(f"{user.name} is not one of this workspace's {role}s.")
    return user


def as_user(workspace: Workspace, login: Login | None, work: Callable[..., T], *arguments: object) -> T:
    """`work(workspace, *arguments)`. The user stays signed in, and needs no passphrase until another takes over."""
    if login and login.name != workspace.signed_in:
        workspace.signed_in = sign_in(workspace, login).name
    return work(workspace, *arguments)


def signature_of(user: User, role: UserRole, signed: str, comment: str = "") -> Signature:
    return Signature(user=user.id, name=user.name, role=role, at=now(), signed=signed, comment=comment.strip())


@contextmanager
def managed(workspace: Workspace, manager: Login | None, what: Message, why: Text = "") -> Iterator[None]:
    """An action that takes a manager's passphrase, once the workspace has users."""
    who = sign_in(workspace, manager, "manager").name if manager else ""
    with workspace.action(what, why, who=who):
        if not manager and users(workspace):
            raise Refusal("This takes a manager's passphrase.")
        yield


def add_user(workspace: Workspace, new: Login, roles: Sequence[UserRole], manager: Login | None = None) -> User:
    """The first user is a manager. After that it takes one, so that nobody can invent their own reviewer."""
    name = " ".join(new.name.split())
    if not name:
        raise Refusal("A user needs a name.")
    if not roles:
        raise Refusal("A new user needs at least one role.")
    author = sign_in(workspace, manager, "manager") if manager else None
    if author is None:
        roles = [*roles, "manager"]
    user = User(id=os.urandom(8).hex(), name=name, roles=_in_order(roles), passphrase=_hashed(new.passphrase))
    with workspace.action(message("user.added", user=name), _roles_in_words(user), who=(author or user).name):
        present = users(workspace)
        if present and author is None:
            raise Refusal("Adding a user takes a manager's passphrase.")
        if any(folded(other.name) == folded(name) for other in present):
            raise Refusal(f"There is a user named {name} already.")
        workspace.put(user.id, user)
    return user


def change_user(workspace: Workspace, new: Login, roles: Sequence[UserRole], by: Login) -> None:
    """An empty passphrase stays as it is. Users change their own; all else takes a manager."""
    user = _user_named(workspace, new.name)
    changed = replace(user, roles=_in_order(roles))
    is_own_passphrase = folded(user.name) == folded(by.name) and changed.roles == user.roles
    author = sign_in(workspace, by, None if is_own_passphrase else "manager")
    what = message("user.roles-set", user=user.name)
    if new.passphrase:
        changed = replace(changed, passphrase=_hashed(new.passphrase))
        what = message("user.passphrase-set", user=user.name)
    with workspace.action(what, _roles_in_words(changed), who=author.name):
        workspace.put(user.id, changed)
        if not users(workspace, "manager"):
            raise Refusal("The workspace needs a manager. Make someone else one first.")


def _in_order(roles: Sequence[UserRole]) -> tuple[UserRole, ...]:
    return tuple(role for role in ROLES if role in roles)


def _roles_in_words(user: User) -> Text:
    return joined((ROLE_NAMES[role] for role in user.roles), ", ") or message("role.none")


def _user_named(workspace: Workspace, name: str) -> User:
    for user in users(workspace):
        if folded(user.name) == folded(name):
            return user
    raise Refusal(f"This workspace has no user named {name}.")


def _hashed(passphrase: str) -> Passphrase:
    if len(passphrase.strip()) < SHORTEST_PASSPHRASE:
        raise Refusal(f"A passphrase needs at least {SHORTEST_PASSPHRASE} characters. A few words will do.")
    salt = os.urandom(16)
    return Passphrase(salt, scrypt_key(passphrase, salt, *SCRYPT_COSTS), *SCRYPT_COSTS)
