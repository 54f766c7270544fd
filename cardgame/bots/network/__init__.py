"""The neural network, the copy of the rules that it plays on, and its searches.

It needs numpy. So the site imports it inside the functions that use it, and a process that never
calls one saves the time and memory.
"""
