"""Single documents: finding, ranking and quoting them, and what each mentions."""
