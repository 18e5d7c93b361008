"""A small model that says whether one text entails another, run without torch."""

from code4logic.models.inference.model import InferenceModel, Scores, open_inference

__all__ = ["InferenceModel", "Scores", "open_inference"]
