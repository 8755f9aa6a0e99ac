"""What a newer starter has for a campaign that was made from an older one."""
