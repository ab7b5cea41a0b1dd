"""AI players: their names, language models, daily caps and the exam."""
