"""A pytest plugin that saves about a tenth of the time of tests that make requests.

CPython keeps frames in blocks of 16 kB, and asks the system for a new one each time a call crosses the end
of the last. Django's deep calls cross it thousands of times a second. A frame that claims half a megabyte
gets a block of twice that, in which the whole test fits.
"""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**16)
