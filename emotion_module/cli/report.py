"""`emotion-module report`."""

import logging
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from emotion_module.cli.options import Parser, check_outputs
from emotion_module.errors import UserError
from emotion_module.study.recordings import find_recordings, read_recordings
from emotion_module.study.report import FILES, Report

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        type=Path,
        metavar="SOURCE",
        help="a session, a folder of sessions, or a results file of 'analyze'",
    )
    parser.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="for report.html, the tables and the figures",
    )


def run(arguments: Namespace) -> int:
    paths, folder, failures = find_recordings(arguments.sources), arguments.output, 0
    if folder.is_file():
        raise UserError(f"the output {folder} is a file, and must be a folder")
    check_outputs([folder / name for name in FILES], [p for p in paths if p.is_file()])
    with ExitStack() as files:
        report = Report(folder, files)
        for path in tqdm(paths, unit=" sessions", disable=None):
            try:
                for recording in read_recordings(path):
                    report.add(recording)
            except UserError as error:
                log.error("%s", error)
                report.notes.append(f"Left out: {error}")
                failures += 1
        if not report.summary:
            raise UserError("nothing could be read, so no report is written")
        report.finish()
    print(folder / FILES[0])
    return 1 if failures else 0
