"""The words that are stamped on every page and row of a result that may not be used as it stands."""

SIMULATED = "SIMULATED"
DRAFT = "DRAFT"
RETIRED = "RETIRED METHOD"
NOT_ISSUED = "NOT ISSUED"
NOT_VALIDATED = "NOT VALIDATED FOR CASEWORK"
