"""Labelled terms, ranking options, and what the model last said."""
