"""Making a hero. A hero is the answers to a script of questions, and nothing else."""
