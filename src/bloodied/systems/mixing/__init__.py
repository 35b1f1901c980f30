"""A house rule's [parts]: other systems' parts, and thresholds and injuries of the table's own."""
