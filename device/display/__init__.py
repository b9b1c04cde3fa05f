"""The box's front panel: text to dots, the keypad's labels and the tunes."""
