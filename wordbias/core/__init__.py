"""Arrays in, arrays out: embeddings, axes, scores and statistics. Nothing here touches a file."""
