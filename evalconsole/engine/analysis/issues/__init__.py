"""From a run's failures to changes of the agent: grouping by evidence, a model's advice, and edits."""
