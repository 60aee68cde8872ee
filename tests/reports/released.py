"""SIMULATED methods and runs that release 0.1.0 wrote, for tests that need any method at all."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "formats" / "format 1"

# age = -17.500081 + 0.814423 CpG5 + 0.661223 CpG7, validated from 19 to 70 years and 10 ng, for 1x1 and 2x1.
# Its assay reads CpG1, CpG5 and CpG7 at positions 2 to 4.
EQUATION_METHOD = FOLDER / "SIMULATED method polynomial.json"
TREES_METHOD = FOLDER / "SIMULATED method trees.json"
ARRAY_METHOD = FOLDER / "SIMULATED method array.json"
ARRAYS = FOLDER / "SIMULATED arrays shared.csv"
