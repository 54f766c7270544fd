"""Pairing and scoring a tournament. Pure Python."""
