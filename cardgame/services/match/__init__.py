"""Starting a match, and changing it through `acting.act`.

The actions are in `play`, `offers`, `ending`, `advice`, `events` and `leaving`.
"""
