"""Files with one property each, and what the real readers make of them."""
