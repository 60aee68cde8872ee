"""epiage selftest [--out DIR]"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.options import workspace_of
from epiage_desktop.cli.output import clear_progress, show_progress, write_out
from epiage_desktop.example.selftest import Check, certificate, installation, run_checks, verdict
from epiage_desktop.reports.layout.render import report_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="also write the certificate, as PDF and workbook")
    parser.add_argument("--workspace", type=Path, metavar="FILE", help="names the lab on the certificate")


def run(args: argparse.Namespace) -> int:
    with workspace_of(args) as workspace:
        checks = run_checks(show_progress)
        clear_progress()
        _print_certificate(checks)
        if args.out:
            write_out(report_files(certificate(workspace, checks), args.out, "selftest"))
    return exit_status.DONE if all(check.passed for check in checks) else exit_status.DIFFERENCE_FOUND


def _print_certificate(checks: Sequence[Check]) -> None:
    print("EpiAge Desktop: self-test certificate")
    for name, value in installation():
        print(f"{name}: {value}")
    print()
    for check in checks:
        print(f"{check.verdict:4}  {check.name}: {check.found}")
    print()
    print(verdict(checks))
