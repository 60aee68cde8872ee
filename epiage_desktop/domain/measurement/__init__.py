"""What the instruments and the lab's sheets said."""
