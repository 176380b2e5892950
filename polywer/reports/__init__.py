"""Many systems in many languages: finding them, scoring them and ranking them."""
