"""The wording that governs a 年分, a 事業年度 or the day of an event, by the rules of the 附則."""
