"""Peak heights and allele frequencies are numbers under positions too, and must never pass for methylation."""

import re

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import plain_words
from epiage_desktop.readers.files.containers import EXPORT_INSTEAD
from epiage_desktop.readers.tables.headings import position_number
from epiage_desktop.readers.tables.table import SheetTable

PEAK_WORDS = re.compile(r"\b(disp|dispensation) ?\d|\bpeak ?heights?\b")
ALLELE_WORDS = re.compile(r"\b(alleles?|allelic|aq|genotypes?|snp)\b")
BASE_HEADING = re.compile(r"(^|\d )[acgt]( \d+)?$")  # the words of "Pos. 1 A (%)" or "T (%) (2)"
SEARCHED_HEADINGS = 200  # a peak-height report has one for each dispensation, and shows itself in the first


def check_is_methylation_report(table: SheetTable) -> None:
    if _says_methylation(table):
        return
    headings = plain_words(" ".join(field.heading for field in table.fields[:SEARCHED_HEADINGS]))
    titles = [plain_words(line) for line in table.title_lines]
    titles = [title for title in titles if not title.startswith("run")]  # a run may be named anything
    words = " ".join([headings, *titles])
    if PEAK_WORDS.search(words):
        raise Refusal(f"this is a peak-height report, which holds no methylation. {EXPORT_INSTEAD}", table.grid.file)
    if ALLELE_WORDS.search(words) or "frequency" in headings or _count_base_columns(table) > 1:
        cause = f"this is an allele-frequency report, not one of methylation. {EXPORT_INSTEAD}"
        raise Refusal(cause, table.grid.file)


def _says_methylation(table: SheetTable) -> bool:
    """Whether a heading says so or names a CpG, or the analyst has mapped one."""
    for field in table.fields_with("percent"):
        names_a_cpg = field.label != "" and not position_number(field.label)
        if names_a_cpg or field.by_hand or "meth" in plain_words(field.heading):
            return True
    return False


def _count_base_columns(table: SheetTable) -> int:
    return sum(1 for field in table.fields if "%" in field.heading and BASE_HEADING.search(plain_words(field.heading)))
