"""From rows to what a template gets. No match leaves here but as a spectator sees it."""
