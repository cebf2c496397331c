"""What ctxlint refuses to read. Each limit is far above any real instruction file."""

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_LINES = 50_000
MAX_NESTING = 50
MAX_YAML_NODES = 20_000
MAX_BRACE_EXPANSIONS = 1_000
MAX_SYMLINK_HOPS = 40
