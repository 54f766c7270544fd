"""What every app shares and that needs no model: refusals, HTTP helpers, and reading files."""
