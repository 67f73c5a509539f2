"""The four views of the hypothesis space lesson."""
