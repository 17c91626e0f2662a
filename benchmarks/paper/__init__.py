"""Simulated paper: handwriting, a pen and a camera, for training, measuring and testing the photo reader."""
