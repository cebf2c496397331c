"""Brings a file under its limits by moving sections to where they load only when they are needed.

`outline` and `ranking` find what may move, `choice` picks from that, `homes` and `scoped` say where it goes, `rewrite`
makes the texts, and `verification` holds the result against the load model and the rules. `misplaced-content`
shares `headings`, `topics`, `scope` and `scoped`, so those read cached facts only.
"""
