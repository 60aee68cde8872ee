"""What an analyst says that wells hold."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "holds.sample": "{wells}: a person's sample",
    "holds.no-template": "{wells}: no-template control",
    "holds.unmethylated": "{wells}: unmethylated (0%) control",
    "holds.methylated": "{wells}: methylated (100%) control",
    "holds.intermediate": "{wells}: intermediate control",
    "holds.known-age": "{wells}: known-age control",
    "holds.positive": "{wells}: positive control",
}
