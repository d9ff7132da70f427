"""Files in and out: vector formats, word lists, tables, downloads and the model library."""
