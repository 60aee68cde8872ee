"""What the child processes import while they have no work. One library a step, so that work never waits for all."""

# ruff: noqa: F401


def import_numpy() -> None:
    import numpy


def import_figures() -> None:
    import epiage_desktop.figures.style


def import_pdf_writer() -> None:
    import epiage_desktop.reports.layout.pdf


def import_lightgbm() -> None:
    import lightgbm


def import_support_vectors() -> None:
    import sklearn.svm


def import_file_preview() -> None:
    import epiage_desktop.workflows.importing.preview


def import_encoding_detector() -> None:
    import charset_normalizer


FOR_LONG_WORK = (import_numpy, import_figures, import_pdf_writer, import_lightgbm, import_support_vectors)
FOR_VIEWS = (import_file_preview, import_encoding_detector, import_numpy, import_figures)
