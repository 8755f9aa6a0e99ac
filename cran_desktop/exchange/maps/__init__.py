"""What other programs' maps need: their picture files, their grids, and the gaps in their walls."""
