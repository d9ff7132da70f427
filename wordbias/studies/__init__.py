"""Analyses asked for as data, in a request or a study file: their arguments, code and report."""
