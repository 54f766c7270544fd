"""Reasoning as a good player does, one small step at a time. It never knows the answer."""
