"""A pytest plugin for where every tool has been installed: a test that would be skipped fails instead."""

import os

import pytest


def refuse_skip(report):
    if report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        # The published data sets are not a tool: they are other people's, and cannot be installed.
        if "REFCLF_DATA" in os.environ or "REFCLF_DATA" not in reason:
            report.outcome, report.longrepr = "failed", f"No test may be skipped here. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return refuse_skip((yield))
