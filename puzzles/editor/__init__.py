"""The editors of challenges and tile sets, which the studio and My box share."""
