"""Text, numbers and dates, in the forms in which people save them."""
