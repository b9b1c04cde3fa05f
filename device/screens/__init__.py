"""What the LED display shows."""
