"""The numbers behind each lesson, and the verdict that they support."""
