"""The six model families of Garali et al. 2020 (Sci Rep 10:15652), with the defaults of their R packages."""
