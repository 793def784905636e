"""Past games: as entries, as players' records, and as `dreamglass history` prints them."""
