"""Training the network by self-play."""
