"""Files that character builders save: Hero Lab's and PCGen's, and by name those that can't be read."""
