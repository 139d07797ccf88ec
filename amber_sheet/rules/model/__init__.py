"""What a campaign is made of: immutable values, and what each field declares about itself."""
