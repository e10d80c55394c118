"""Comparing a writer's figures and quotations with a provision's."""
