"""What `ctxlint init` adds to a repository. Each step plans one file; none of them writes."""
