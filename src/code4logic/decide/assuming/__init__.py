"""The unstated facts that would complete a proof, for `prove --assume`."""
