"""Label indexes, scores and policies. The only package that uses FAISS."""
