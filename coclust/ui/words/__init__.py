"""The Words tab of the Explore page."""
