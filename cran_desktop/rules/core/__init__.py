"""What any game needs: dice, formulas, explained numbers, messages and the engine."""
