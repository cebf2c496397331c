"""Will a task fit the context window, and where should it be compacted?"""
