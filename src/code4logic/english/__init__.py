"""All that the product knows of English, by kind. `sentence` analyses a sentence once."""
