"""Fitting one model, and predicting from it. The families are those of Garali et al. 2020 (Sci Rep 10:15652)."""
