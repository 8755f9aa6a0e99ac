"""Drawing on a map: its walls, doors and zones, and its surface and grid."""
