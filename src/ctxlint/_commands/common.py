"""The flags of every command that reads a repository."""

import argparse


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help="use this configuration, not the nearest one")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="default: auto")
