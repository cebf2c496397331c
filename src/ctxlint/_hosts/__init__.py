"""One module per host, each from a library and a start folder to a session."""

from ctxlint._hosts.model import Host

HOSTS: dict[str, Host] = {}
