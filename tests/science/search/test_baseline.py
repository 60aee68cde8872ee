from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.science.search.baseline import baseline_for
from tests.science.lab import CPGS, assay_of

LOCATED = Assay("Located", (Site("A", "", "chr6:11044634"), Site("B"), Site("C", "", "chr6:11044642")))


def test_z_p1_is_found_by_its_coordinates():
    assert baseline_for(LOCATED, ("A", "B", "C")) == ("Z-P1 form, refitted", ("A", "C"))


def test_with_no_coordinates_z_p1_is_found_by_the_papers_seven_names():
    assert baseline_for(assay_of(CPGS), CPGS) == ("Z-P1 form, refitted", ("CpG5", "CpG7"))


def test_the_papers_names_at_other_coordinates_are_not_z_p1():
    elsewhere = Assay("Elsewhere", tuple(Site(name, "", "chr2:1") for name in CPGS))
    assert baseline_for(elsewhere, CPGS) == ("Linear in every site, refitted", CPGS)


def test_without_one_of_its_cpgs_the_baseline_is_linear_in_every_site():
    assert baseline_for(LOCATED, ("A", "B")) == ("Linear in every site, refitted", ("A", "B"))
