"""What `./run check` does in an unpacked bundle. It needs only the standard library."""
