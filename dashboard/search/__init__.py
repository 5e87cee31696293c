"""Full text, facets and prices."""
