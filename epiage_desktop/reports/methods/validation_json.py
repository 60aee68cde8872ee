"""What validation.json holds: a validation's figures, for other programs."""

from msgspec.structs import asdict

from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.method.assessment import Assessment
from epiage_desktop.domain.method.validation import Validation


def validation_figures(validation: Validation) -> dict[str, object]:
    """`mad` is the error to expect on new people, for the chosen method."""
    method = validation.method
    comparison = validation.comparison
    return {
        "mad": method.mad,
        "mad_low": method.accuracy.mad.low,
        "mad_high": method.accuracy.mad.high,
        "procedure": method.procedure,
        "method": method.name,
        "method_sha256": method_hash(method),
        "simulated": method.simulated,
        "software": method.software,
        "sites": method.envelope.sites,
        "tissue": method.tissue,
        "donors": len(validation.donors.ages),
        "reference": len(validation.reference.ages) if validation.reference else 0,
        "youngest": method.youngest,
        "oldest": method.oldest,
        "notes": (*validation.notes, *validation.assessment.cautions),
        "procedures": {
            assessment.method.procedure: _procedure_figures(assessment) for assessment in validation.assessments
        },
        "optimistic_paper_style_score": comparison.paper_style.donors if comparison else None,
        "choices": validation.choices,
        "held_out": validation.assessment.held_out,
        "reference_left_out": validation.reference_left_out,
        "sources": {"donors": validation.donor_sources, "reference": validation.reference_sources},
        "settings": validation.settings,
    }


def _procedure_figures(assessment: Assessment) -> dict[str, object]:
    """Without the model, or each donor's estimate."""
    method = assessment.method
    figures = asdict(assessment)
    del figures["method"], figures["held_out"]
    return {"mad": method.mad, "description": method.description, "intervals": method.intervals, **figures}
