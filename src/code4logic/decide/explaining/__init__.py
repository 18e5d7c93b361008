"""What a `neutral` verdict turns on: a few facts that would make the claim true, or false."""
