"""Mends the requests of conversations that the API refuses over their thinking. docs/rescue.md has the rules."""
