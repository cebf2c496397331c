"""The GitHub Action. action.yml installs ctxlint, and runs this package with its inputs in the environment."""
