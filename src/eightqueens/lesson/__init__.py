"""The backtracking lesson: the traced search, its tree, the exercise and the programs shown."""
