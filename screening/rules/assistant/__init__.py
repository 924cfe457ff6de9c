"""What a language model is asked, and how far its replies are believed."""
