from pathlib import Path

import pytest


def pytest_collection_modifyitems(items):
    """The first of these tests to run also builds the corpus's store, which takes minutes."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.timeout(900))
