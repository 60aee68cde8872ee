import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.workflows.importing.assays import (
    adopt_assay,
    assay_for,
    assay_named,
    custom_assay,
    profiles,
    remove_profile,
    save_assay,
    save_profile,
)

CONFIRMED = replace(custom_assay(["a", "b"]), confirmed=True)


def test_an_unknown_assay_is_refused_with_those_that_there_are(workspace):
    with pytest.raises(Refusal, match=r'no assay "FHL9"\. There are: .*ELOVL2'):
        assay_named(workspace, "FHL9")


def test_a_methods_assay_is_confirmed_only_if_this_lab_confirmed_it(workspace):
    assert not assay_for(workspace, CONFIRMED).confirmed
    save_assay(workspace, CONFIRMED)
    assert assay_for(workspace, CONFIRMED).confirmed
    assert str(workspace.history()[-1].what) == "Confirmed the assay Custom"


def test_a_namesake_with_other_sites_neither_confirms_nor_replaces_an_assay(workspace):
    save_assay(workspace, CONFIRMED)
    namesake = custom_assay(["c"])
    adopt_assay(workspace, namesake)
    assert (assay_named(workspace, "Custom"), assay_for(workspace, namesake)) == (CONFIRMED, namesake)


def test_a_profile_needs_a_name(workspace):
    with pytest.raises(Refusal, match="needs a name"):
        save_profile(workspace, Profile(name=" "))


def test_a_profile_takes_the_place_of_one_for_the_same_kind_of_file(workspace):
    for name, heading in [("First", "a"), ("Other", "b"), ("Second", "a")]:
        save_profile(workspace, Profile(name=name, headings=(heading,)))
    assert [profile.name for profile in profiles(workspace)] == ["Other", "Second"]


def test_a_profile_can_be_removed(workspace):
    save_profile(workspace, Profile(name="First"))
    remove_profile(workspace, "First")
    assert (profiles(workspace), str(workspace.history()[-1].what)) == ([], "Removed the import profile First")
