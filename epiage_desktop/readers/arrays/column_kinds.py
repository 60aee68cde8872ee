"""What one column of an array table holds, by its heading and its first values."""

import math
import re
from dataclasses import dataclass
from enum import Enum

from epiage_desktop.readers.arrays.values import read_number


class ColumnKind(Enum):
    P_VALUE = "p"
    UNMETHYLATED = "unmethylated"
    METHYLATED = "methylated"
    BETA = "beta"
    INSTRUMENT = "instrument"  # GenomeStudio's bead counts and the like
    PLAIN = "plain"  # the heading is a name alone: a sample's, or that of some annotation


SIGNALS = (ColumnKind.METHYLATED, ColumnKind.UNMETHYLATED)

LONGEST_HEADING = 300  # characters
LARGEST_PERCENT = 100  # a column that stays under it holds no signals
LEAST_GENOME_POSITION = 100_000  # no scanner's signal is as large

GAP = r"[\s._:-]*"
P_VALUE = rf"(?:det?e?c?tion{GAP}p(?:{GAP}val(?:ue)?s?)?|det{GAP}p(?:val)?|p{GAP}val(?:ue)?s?)"
KIND_WORDS = {
    ColumnKind.P_VALUE: rf"{P_VALUE}(?:\.+\d+)?|detection",  # R and pandas number a heading that repeats
    ColumnKind.UNMETHYLATED: (rf"un{GAP}meth(?:ylated)?(?:{GAP}(?:signal|intensity))?|signal{GAP}(?:a|unmethylated)"),
    ColumnKind.METHYLATED: rf"meth(?:ylated)?(?:{GAP}(?:signal|intensity))?|signal{GAP}(?:b|methylated)",
    ColumnKind.BETA: rf"(?:av(?:g|e|erage){GAP})?betas?(?:{GAP}values?)?|(?<![^\s._])m{GAP}values?|^value",
    ColumnKind.INSTRUMENT: (
        rf"intensity|(?:avg{GAP})?nbeads(?:{GAP}[ab])?|bead{GAP}stderr(?:{GAP}[ab])?|signal{GAP}(?:red|grn|cy\d)"
    ),
}
ANY_KIND = "|".join(f"(?P<{kind.value}>{words})" for kind, words in KIND_WORDS.items())
SAMPLE_THEN_KIND = re.compile(rf"(?P<sample>.*?){GAP}[(\[]?(?:{ANY_KIND})[)\]]?", re.IGNORECASE)
KIND_THEN_SAMPLE = re.compile(rf"(?:{ANY_KIND})[\s._:-]+(?P<sample>.+)", re.IGNORECASE)
ANNOTATION_HEADING = re.compile(
    r"index|unnamed: \d+|chr(omosome)?(.?(36|hg\d+))?|mapinfo|pos(ition)?|start|end|strand|coordinate.*|genome.build"
    r"|(probe|address).?(id)?.?[ab]?(.id)?|ilmnid|name|infinium.*|next.base|color.channel|ucsc.*|relation.to.*|gene"
    r"|gene.?(symbol|name|id)s?|symbol|probe.snps.*|random.loci|methyl\d+.loci|phantom.*|dmr|enhancer|hmm.island"
    r"|regulatory.feature.*|dhs|snp.(id|distance|minor.*)|(cpg.)?island.*|distance.to.tss|comments?|notes?|remarks?",
    re.IGNORECASE,
)


@dataclass(frozen=True, kw_only=True)
class ArrayColumn:
    index: int
    heading: str
    kind: ColumnKind
    sample: str  # the heading, less the words that gave its kind
    preview_length: int  # how many of its cells were looked at
    numbers: list[float]  # among them
    text_count: int  # how many of them are neither a number nor empty

    @property
    def largest(self) -> float:
        return max(self.numbers, default=0.0)

    @property
    def holds_betas(self) -> bool:
        return self.text_count == 0 and any(0 < number < 1 for number in self.numbers)

    @property
    def is_annotation(self) -> bool:
        if ANNOTATION_HEADING.fullmatch(self.heading) and not self.holds_betas:
            return True
        if self.text_count > len(self.numbers):
            return True
        if self.text_count or not all(number.is_integer() for number in self.numbers):
            return False
        are_row_numbers = not self.heading
        return are_row_numbers or self.largest > LEAST_GENOME_POSITION


def describe_column(index: int, heading: str, first_cells: list[str]) -> ArrayColumn:
    values = [read_number(cell) for cell in first_cells]
    numbers = [value for value in values if value is not None and not math.isnan(value)]
    sample, kind = _split_heading(heading, largest=max(numbers, default=0.0))
    return ArrayColumn(
        index=index,
        heading=heading,
        kind=kind,
        sample=sample,
        preview_length=len(values),
        numbers=numbers,
        text_count=values.count(None),
    )


def _split_heading(heading: str, largest: float) -> tuple[str, ColumnKind]:
    text = heading[:LONGEST_HEADING]
    match = SAMPLE_THEN_KIND.fullmatch(text) or KIND_THEN_SAMPLE.fullmatch(text)
    if not match:
        return heading, ColumnKind.PLAIN
    kind = next(kind for kind in KIND_WORDS if match[kind.value] is not None)
    before = heading[: match.start(kind.value)]
    if kind is ColumnKind.BETA and before[-1:].isalpha() and match[kind.value].islower():
        return heading, ColumnKind.PLAIN  # a person may be called Elizabeta
    if kind in SIGNALS and 0 < largest <= LARGEST_PERCENT:
        return heading, ColumnKind.PLAIN  # a control may be called "Fully methylated"
    return match["sample"], kind
