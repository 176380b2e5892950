"""From the transcripts of two sides to pairs of utterances."""
