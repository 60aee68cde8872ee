"""What differs between platforms once a file is read: how runs give sample means, and what a case may see of them."""
