"""Fitting a method to one lab, and measuring how well it does on donors who had no part in the fit."""
