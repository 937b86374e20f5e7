"""Scoring the pipeline on labelled data."""
