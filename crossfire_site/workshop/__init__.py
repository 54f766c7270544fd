"""My box: anyone's own tile sets and challenges. None is in the puzzle's own tables."""
