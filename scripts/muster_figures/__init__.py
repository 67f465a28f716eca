"""Pictures and reports, made from the files that muster writes."""
