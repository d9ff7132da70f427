"""One typed function per analysis. Defaults and checks live here, for page, command line and library."""
