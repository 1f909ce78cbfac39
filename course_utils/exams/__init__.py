"""Generate printable exam variants and their answer key from the problem bank."""
