"""Who is calling and what they may do: tokens, rights, stream tickets and rate limits."""
