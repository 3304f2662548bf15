"""CX Agent Studio's files. Our own exports extend them."""
