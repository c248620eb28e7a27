"""The training of the STaR and TableReasoner papers, on the prompts, parser and executor that `ask` uses."""
