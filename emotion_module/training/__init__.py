"""Networks, recipes and export. The only package that imports PyTorch."""
