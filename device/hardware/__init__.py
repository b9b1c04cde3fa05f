"""The Pi's parts."""
