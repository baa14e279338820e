"""What the importer says of a file that it refuses."""

import re

import pytest

from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.screens import faults


def refused(cause):
    """Expect a refusal in the block, whose words match this pattern."""
    return pytest.raises(BadImport, check=lambda bad: bool(re.search(cause, faults.cause(bad))))
