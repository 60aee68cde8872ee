"""epiage selftest [--out DIR]"""

import argparse
from pathlib import Path

from epiage_desktop.cli.common import show_progress, workspace_of, write_out
from epiage_desktop.example.selftest import certificate, installation, run_checks, verdict
from epiage_desktop.reports.layout.render import report_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="also write the certificate, as PDF and workbook")
    parser.add_argument("--workspace", type=Path, metavar="FILE", help="names the lab on the certificate")


def run(args: argparse.Namespace) -> int:
    with workspace_of(args) as workspace:
        checks = run_checks(show_progress)
        show_progress(1, "")
        print(
            "EpiAge Desktop: self-test certificate", *(f"{name}: {value}" for name, value in installation()), sep="\n"
        )
        print("", *(f"{each.verdict:4}  {each.name}: {each.found}" for each in checks), "", verdict(checks), sep="\n")
        if args.out:
            write_out(report_files(certificate(workspace, checks), args.out, "selftest"))
    return 0 if all(check.passed for check in checks) else 1
