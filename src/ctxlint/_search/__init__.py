"""`ctxlint find`: where something is already said, by its words, its meaning or the file that it is about."""
