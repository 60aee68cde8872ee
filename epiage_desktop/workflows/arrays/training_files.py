"""What training hands to the user: its notes in English, and its files."""

from pathlib import Path

import msgspec

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.readers.arrays.clock_table import clock_file
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.science.clocks.training import Training


class TrainingOutput:
    def __init__(self, training: Training) -> None:
        self._training = training
        self.clock = training.clock
        self.accuracies = training.accuracies
        self.notes = [sentence(note) for note in training.notes]

    def files(self, folder: Path) -> dict[Path, bytes]:
        return {
            folder / "clock.json": clock_file(self.clock),
            folder / "coefficients.csv": self._coefficients_csv(),
            folder / "samples.csv": self._samples_csv(),
            folder / "training.json": self._figures_json(),
        }

    def _coefficients_csv(self) -> bytes:
        heading = f"{SIMULATED} coefficient" if self.clock.simulated else "coefficient"
        rows = [("(Intercept)", self.clock.intercept), *self.clock.weights.items()]
        return csv_text(("probe", heading), rows).encode()

    def _samples_csv(self) -> bytes:
        stamps = [SIMULATED] if self.clock.simulated else []
        rows = []
        for sample in self._training.candidates:
            held_out = self._training.held_out.get(sample.name)
            rows.append((sample.name, sample.study, sample.age, held_out, sentence(sample.why_dropped), *stamps))
        return csv_text(("sample", "study", "age", "held_out", "dropped", *stamps), rows).encode()

    def _figures_json(self) -> bytes:
        figures = {
            "training": self.clock.training,
            "simulated": self.clock.simulated,
            "held_out": self.accuracies,
            "penalty": self._training.penalty,
            "notes": self.notes,
        }
        return msgspec.json.format(msgspec.json.encode(figures))
