"""Players that choose a step from one seat's View, and from nothing else."""
