"""Results, and the luck in all-ins, worked out from the stored hands."""
