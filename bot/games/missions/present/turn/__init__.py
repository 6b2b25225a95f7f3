"""The panels that play a turn step by step, and its public record."""
