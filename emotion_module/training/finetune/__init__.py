"""Fine-tuning on a lab's recordings."""
