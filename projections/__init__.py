"""Read models folded from records, and what each seat may see of them."""
