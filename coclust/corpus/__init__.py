"""Files and samples -> Source -> Corpus -> TermMatrix."""
