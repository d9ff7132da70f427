"""Start the WordBias server. The same as `wordbias serve`."""

from wordbias.cli.serve import serve

if __name__ == "__main__":
    serve()
