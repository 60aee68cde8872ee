"""The one seam between platforms. Casework takes its steps from `steps_for`, and never asks which platform it has."""
