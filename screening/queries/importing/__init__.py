"""What imports left to do."""
