"""One module per host, each from a library and a start folder to a session."""

from ctxlint._hosts.claude_code import ClaudeCode
from ctxlint._hosts.codex import Codex
from ctxlint._hosts.copilot import Copilot
from ctxlint._hosts.cursor import Cursor
from ctxlint._hosts.gemini_cli import GeminiCli
from ctxlint._hosts.model import Host
from ctxlint._hosts.opencode import OpenCode

HOSTS: dict[str, Host] = {
    host.id: host for host in (ClaudeCode(), Codex(), GeminiCli(), OpenCode(), Copilot(), Cursor())
}
