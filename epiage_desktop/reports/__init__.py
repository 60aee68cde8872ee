"""One document per report, and the renderers that turn any document into a PDF or a workbook."""
