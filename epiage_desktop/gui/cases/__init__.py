"""Cases: opening, signing, issuing, disclosing and recomputing them."""
