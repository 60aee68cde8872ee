"""Results to matplotlib figures, shared by the window and the PDF."""
