"""What keeps time fair: the order of arrival, downtime, signs of life and the sweep."""
