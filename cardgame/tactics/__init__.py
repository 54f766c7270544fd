"""Armada's tactics: mining them, and the file that ships with the site."""
