"""From a citation's words to features, labelled terms and embeddings."""
