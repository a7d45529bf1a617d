"""ARPA files, the text format in which KenLM, SRILM and others exchange backoff models."""
