"""A model that is reached by files in OpenAI's Batch format, one round of calls for each run."""
