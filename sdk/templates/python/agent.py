from human42_agent import Idea


# sdk/README.md has the rest: triggers, tiers, memory and files.
def score(idea: Idea) -> float:
    if idea.safety_risk > 0.8:
        return -10
    return idea.weighted
