"""A report as content, and the renderers that turn it into a PDF, a workbook or CSV."""
