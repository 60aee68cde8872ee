import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.workflows.lab import users
from tests.workflows.conftest import ANALYST, MANAGER


def test_nobody_can_invent_a_reviewer_or_take_anothers_passphrase(draft):
    workspace, new = draft.workspace, Login("Newcomer", "several words")
    for attempt in (
        lambda: users.add_user(workspace, new, ["reviewer"]),
        lambda: users.add_user(workspace, new, ["reviewer"], ANALYST),
        lambda: users.change_user(workspace, Login(MANAGER.name, "my own words"), ["manager"], ANALYST),
        lambda: users.change_user(workspace, ANALYST, ["manager"], ANALYST),
        lambda: users.change_user(workspace, MANAGER, [], MANAGER),
    ):
        with pytest.raises(Refusal, match="manager"):
            attempt()
    users.change_user(workspace, changed := Login(ANALYST.name, "other plain words"), ["analyst", "reviewer"], ANALYST)
    assert users.sign_in(workspace, changed).name == ANALYST.name
    assert b"other plain words" not in workspace.image()


def test_a_wrong_passphrase_is_refused(draft):
    with pytest.raises(Refusal, match="not right"):
        users.sign_in(draft.workspace, Login(ANALYST.name, "other plain words"))


def test_an_unknown_name_is_refused(draft):
    with pytest.raises(Refusal, match="no user named Stranger"):
        users.sign_in(draft.workspace, Login("Stranger", ANALYST.passphrase))


def test_someone_who_has_left_cannot_sign_in(draft):
    users.change_user(draft.workspace, Login(ANALYST.name, ""), [], MANAGER)
    with pytest.raises(Refusal, match="no longer has a role"):
        users.sign_in(draft.workspace, ANALYST)


def test_the_first_user_is_a_manager(workspace):
    assert users.add_user(workspace, ANALYST, ["analyst"]).roles == ("analyst", "manager")
    assert str(workspace.history()[-1].why) == "analyst, manager"


@pytest.mark.parametrize(
    ("login", "roles", "cause"),
    [
        (Login(" ", "several words"), ["analyst"], "needs a name"),
        (Login("Newcomer", "several words"), [], "at least one role"),
        (Login("Newcomer", "nine char  "), ["analyst"], "at least 10 characters"),
        (Login("THE  ANALYST", "several words"), ["analyst"], "There is a user named THE ANALYST already"),
    ],
)
def test_an_incomplete_or_repeated_user_is_refused(draft, login, roles, cause):
    with pytest.raises(Refusal, match=cause):
        users.add_user(draft.workspace, login, roles, MANAGER)
