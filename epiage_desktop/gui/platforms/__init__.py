"""The window's one seam between platforms. Nothing else in it asks which platform a method or a file has."""
