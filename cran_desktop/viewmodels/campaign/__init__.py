"""The Campaign screen: lists, house rules, imports, and whom a change reaches."""
