"""The books' terms in both languages, each tied to the visitor's table and to a lesson."""
