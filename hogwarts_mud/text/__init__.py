"""Styled text, its width, cleaning what people type, and matching words to names."""
