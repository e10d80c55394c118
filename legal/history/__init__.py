"""Time in a law: revisions, commencement, last days, 経過措置 and differences."""
