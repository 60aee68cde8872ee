"""Notes and history entries of an import."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "import.read-with-profile": "{file}: read with the import profile {profile}.",
    "import.names-do-not-fit": "{file}: these names do not fit {pattern}, and stay whole",
    "import.run-in-other-use": (
        "{file} holds the same run as {other}, which is in use as {use} ({assay}). It is not imported again."
    ),
    "use.reference": "reference",
    "use.donors": "donors",
    "use.casework": "casework",
    "use.standards": "standards",
    "files.imported": "Imported {files}",
    "run.withdrawn": "Withdrew the run {run}",
    "ages.imported": "Imported {count} ages",
    "ages.withdrawn": "Withdrew a donor sheet",
    "assay.saved": "Saved the assay {assay}",
    "assay.confirmed": "Confirmed the assay {assay}",
    "profile.saved": "Saved the import profile {profile}",
    "profile.removed": "Removed the import profile {profile}",
}
