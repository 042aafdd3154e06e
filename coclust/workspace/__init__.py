"""What is kept: the stored format, its migrations, and the database."""
