from epiage_desktop.domain.quality.sample import Replicate, Sample, Scheme
from epiage_desktop.science.quality.replicates import MAX_SUBSETS, subsets


def sample_of(*wells):
    """Each well is its PCR and its values."""
    return Sample("X", {}, tuple(Replicate(pcr, str(run), values) for run, (pcr, values) in enumerate(wells)))


THREE_WELLS = sample_of(("A", {"a": 10}), ("A", {"a": 20}), ("B", {"a": 40}))


def test_every_subset_of_the_schemes_shape_gives_a_mean():
    assert subsets(THREE_WELLS, Scheme(2, 1), ["a"]).tolist() == [[25], [30]]
    assert subsets(THREE_WELLS, Scheme(1, 2), ["a"]).tolist() == [[15]]


def test_a_sample_with_less_than_the_scheme_has_no_subset():
    assert subsets(THREE_WELLS, Scheme(2, 2), ["a"]).shape == (0, 1)


def test_loci_in_separate_wells_are_paired_in_turn():
    sample = sample_of(("A", {"a": 10}), ("B", {"a": 20}), ("A", {"b": 50}))
    assert subsets(sample, Scheme(1, 1), ["a", "b"]).tolist() == [[10, 50], [20, 50]]


def test_a_site_makes_do_with_its_own_wells_where_too_few_are_whole():
    sample = sample_of(("A", {"a": 10, "b": 50}), ("B", {"a": 20}), ("C", {"b": 60}))
    assert subsets(sample, Scheme(2, 1), ["a", "b"]).tolist() == [[15, 55]]


def test_too_many_subsets_are_drawn_from_the_same_way_each_time():
    sample = sample_of(*((f"P{number}", {"a": number}) for number in range(30)))
    drawn = subsets(sample, Scheme(3, 1), ["a"]).tolist()
    assert (len(drawn), drawn) == (MAX_SUBSETS, subsets(sample, Scheme(3, 1), ["a"]).tolist())
