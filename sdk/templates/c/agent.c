// sdk/README.md has the rest: triggers, tiers, hooks, memory and files.
#include "human42.h"

HUMAN42_SCORE(idea) {
    return idea.safety_risk > 0.8 ? -10 : human42_weighted(idea);
}
