"""`manage.py`, for a server that shares the tests' database and outlives each of them.

Its sweep would write to that database during other tests, some of which set the time.
"""

from importlib import import_module

from django.core.management import ManagementUtility

from crossfire_site.cli import main

fetch_command = ManagementUtility.fetch_command


def fetch_without_sweep(self, name):
    import_module("crossfire_site.management.commands.serve").sweep = lambda: None
    return fetch_command(self, name)


if __name__ == "__main__":  # a side process imports this too
    ManagementUtility.fetch_command = fetch_without_sweep
    main()
