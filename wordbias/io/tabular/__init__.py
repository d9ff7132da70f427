"""Small files as people save them (word lists, axes, tables), and tables on their way out."""
