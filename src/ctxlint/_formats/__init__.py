"""From findings, a budget or a plan to text. Each module is imported only when its format is asked for."""
