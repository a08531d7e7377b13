"""Run the HTTP service."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument(
        "--port", type=_port, default=8000, help="0 takes any free port (default: %(default)s)"
    )


def run(arguments: argparse.Namespace) -> None:
    from paraphrase.api.server import serve
    from paraphrase.settings import load_settings

    serve(load_settings(), arguments.host, arguments.port)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
