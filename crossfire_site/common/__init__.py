"""Helpers that know neither game and no model."""
