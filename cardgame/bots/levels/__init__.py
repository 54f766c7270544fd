"""The bots that people play against."""
