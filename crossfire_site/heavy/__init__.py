"""Keeps heavy work from holding up other people's requests."""
