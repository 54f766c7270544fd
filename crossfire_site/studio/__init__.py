"""What both games' admin pages share."""
