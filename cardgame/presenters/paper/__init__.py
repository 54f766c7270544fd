"""The parts of a deck's PDF, which `printing.py` puts together."""
