"""Which columns are samples, which hold their signals and p-values, and which are annotation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import numpy as np

from epiage_desktop.domain.common.names import folded
from epiage_desktop.readers.arrays.cells import Floats, number
from epiage_desktop.readers.arrays.streams import Text

MOST_SAMPLES = 20_000
OFFSET = 100  # Illumina's, in beta = M / (M + U + 100)

GAP = r"[\s._:-]*"
P_VALUE = rf"(?:det?e?c?tion{GAP}p(?:{GAP}val(?:ue)?s?)?|det{GAP}p(?:val)?|p{GAP}val(?:ue)?s?)"
ROLES = {
    "p": rf"{P_VALUE}(?:\.+\d+)?|detection",  # R and pandas number a heading that repeats
    "unmethylated": rf"un{GAP}meth(?:ylated)?(?:{GAP}(?:signal|intensity))?|signal{GAP}(?:a|unmethylated)",
    "methylated": rf"meth(?:ylated)?(?:{GAP}(?:signal|intensity))?|signal{GAP}(?:b|methylated)",
    "beta": rf"(?:av(?:g|e|erage){GAP})?betas?(?:{GAP}values?)?|(?<![^\s._])m{GAP}values?|^value",
    "other": rf"intensity|(?:avg{GAP})?nbeads(?:{GAP}[ab])?|bead{GAP}stderr(?:{GAP}[ab])?|signal{GAP}(?:red|grn|cy\d)",
}
_ANY_ROLE = "|".join(f"(?P<{role}>{pattern})" for role, pattern in ROLES.items())
ROLE_LAST = re.compile(rf"(?P<sample>.*?){GAP}[(\[]?(?:{_ANY_ROLE})[)\]]?", re.IGNORECASE)
ROLE_FIRST = re.compile(rf"(?:{_ANY_ROLE})[\s._:-]+(?P<sample>.+)", re.IGNORECASE)
ANNOTATION = re.compile(
    r"index|unnamed: \d+|chr(omosome)?(.?(36|hg\d+))?|mapinfo|pos(ition)?|start|end|strand|coordinate.*|genome.build"
    r"|(probe|address).?(id)?.?[ab]?(.id)?|ilmnid|name|infinium.*|next.base|color.channel|ucsc.*|relation.to.*|gene"
    r"|gene.?(symbol|name|id)s?|symbol|probe.snps.*|random.loci|methyl\d+.loci|phantom.*|dmr|enhancer|hmm.island"
    r"|regulatory.feature.*|dhs|snp.(id|distance|minor.*)|(cpg.)?island.*|distance.to.tss|comments?|notes?|remarks?",
    re.IGNORECASE,
)


@dataclass
class Columns:
    """`samples` gives each sample's columns by role, as indexes into `used`."""

    samples: dict[str, dict[str, int]] = field(default_factory=dict)
    used: list[int] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def has(self, role: str) -> bool:
        return any(role in roles for roles in self.samples.values())

    def of(self, role: str, values: Floats) -> Floats:
        """Rows x samples, from rows x used columns. NaN for a sample without that role."""
        columns = np.array([roles.get(role, -1) for roles in self.samples.values()])
        picked = values[:, columns]
        picked[:, columns < 0] = np.nan
        return picked

    def betas(self, values: Floats) -> Floats:
        betas = self.of("beta", values)
        if self.has("methylated"):
            # Background subtraction can leave a signal below zero, which Illumina's formula counts as zero.
            methylated, unmethylated = (np.maximum(self.of(role, values), 0) for role in ("methylated", "unmethylated"))
            with np.errstate(invalid="ignore"):
                ratio = methylated / (methylated + unmethylated + OFFSET)
            betas = np.where(np.isnan(betas), np.where(methylated + unmethylated > 0, ratio, np.nan), betas)
        return betas


def sample_columns(text: Text, headings: Sequence[str], previews: Sequence[Sequence[str]], skip: int = -1) -> Columns:
    """`previews` holds the first cells under each heading, and `skip` is the column of probe names."""
    values = [[number(cell) for cell in cells] for cells in previews]
    parsed = [_role(heading, _largest(column)) for heading, column in zip(headings, values, strict=True)]
    tagged = {folded(name) for name, role in parsed if role in ("beta", "methylated")}
    tagged_only = len(tagged) > sum(role == "plain" for _, role in parsed) or any("avg" in h.lower() for h in headings)
    columns = Columns()
    found: dict[str, tuple[str, dict[str, int]]] = {}
    owners = {folded(name) for name, role in parsed if role in ("plain", "beta") and name}
    last = ""
    for index, (name, role) in enumerate(parsed):
        if index == skip or role == "other":
            continue
        key = folded(name)
        if role == "plain" and (
            _is_annotation(name, values[index]) or (tagged and tagged_only and not _betas(values[index]))
        ):
            columns.ignored += [name] if name else []
            continue
        if role == "plain" and not name:
            raise text.refusal("these values have no sample name.", f"sample {len(found) + 1}")
        if role not in ("plain", "beta") and key not in owners and _belongs(key, last):
            key = last
        roles = found.setdefault(key, (name, {}))[1]
        if role in ("plain", "beta"):
            role, last, found[key] = "beta", key, (name, roles)
        elif role != "p" and key not in owners:
            last = key
        if role in roles:
            raise text.refusal(f'the sample name "{headings[index][:80]}" is repeated. Give each its own name.')
        roles[role] = index
    _settle(text, columns, list(found.values()), headings, values)
    return columns


def _settle(
    text: Text,
    columns: Columns,
    found: list[tuple[str, dict[str, int]]],
    headings: Sequence[str],
    values: list[list[float | None]],
) -> None:
    """Keeps the samples that have what a beta needs, and refuses a column that has lost its partner."""
    genome_studio = sum(len(roles) > 3 for _, roles in found) > len(found) / 2
    for name, roles in found:
        if genome_studio and len(roles) == 1 and "beta" in roles:  # annotation that happens to be numeric
            columns.ignored.append(name)
            continue
        if "beta" in roles:
            roles = {role: roles[role] for role in ("beta", "p") if role in roles}
        elif len(signals := [roles[role] for role in roles if role != "p"]) == 1:
            raise text.refusal(f'"{headings[signals[0]][:80]}" has no partner: a beta needs both signals.')
        elif not signals:
            if any("p" not in other for _, other in found):
                raise text.refusal(f'the p-values under "{headings[roles["p"]][:80]}" match no sample by name.')
            continue
        name = name or PurePosixPath(text.part or text.file).name.removesuffix(".gz").rsplit(".", 1)[0]
        columns.samples[name] = {role: len(columns.used) + offset for offset, role in enumerate(roles)}
        columns.used += roles.values()
    if not columns.samples:
        raise text.refusal("the table names probes, but holds no sample's betas or signals.")
    if len(columns.samples) > MOST_SAMPLES:
        raise text.refusal(f"the table has more than the limit of {MOST_SAMPLES:,} samples. Split it.")
    signals = [columns.used[roles["methylated"]] for roles in columns.samples.values() if "methylated" in roles]
    if signals and len(values[0]) > 20 and max(_largest(values[index]) for index in signals) < 1000:
        raise text.refusal("no signal reaches 1000. If thousands are set apart by a comma or a point, save it without.")


def _role(heading: str, largest: float) -> tuple[str, str]:
    match = ROLE_LAST.fullmatch(heading[:300]) or ROLE_FIRST.fullmatch(heading[:300])
    if not match:
        return heading, "plain"
    role = next(role for role in ROLES if match[role] is not None)
    # A control may be called "Fully methylated", and a person Elizabeta.
    in_word = role == "beta" and heading[: match.start(role)][-1:].isalpha() and match[role].islower()
    if in_word or (role.endswith("methylated") and 0 < largest <= 100):
        return heading, "plain"
    return match["sample"], role


def _belongs(key: str, last: str) -> bool:
    """Whether a column belongs to the sample before it: `Detection Pval`, or `1.Signal_A` after `SAMPLE 1`."""
    return bool(last) and (not key or (last.endswith(key) and not last[: -len(key)][-1:].isalnum()))


def _largest(values: Sequence[float | None]) -> float:
    return max((value for value in values if value is not None and value == value), default=0.0)


def _betas(values: Sequence[float | None]) -> bool:
    return None not in values and any(0 < value < 1 for value in values if value is not None)


def _is_annotation(heading: str, values: Sequence[float | None]) -> bool:
    given = [value for value in values if value == value]
    if ANNOTATION.fullmatch(heading) and not _betas(values):
        return True
    if given.count(None) > len(given) / 2:
        return True
    whole = all(value is not None and value.is_integer() for value in given)
    return whole and (not heading or _largest(given) > 100_000)  # row numbers, or genome positions
