"""The Characters screen: the roster, beside the sheet that the rule system provides."""
