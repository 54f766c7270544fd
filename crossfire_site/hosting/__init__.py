"""What it takes to run the site for strangers. It knows neither game."""
