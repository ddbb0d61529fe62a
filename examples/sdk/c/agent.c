// Double Take wakes the curious when an idea lies far from the typical one, in whatever direction.
// It gets used to things: the odder the pool has been of late, the more it takes to turn its head.

#include <math.h>

#include "human42.h"

/// How far beyond the usual distance an idea must lie.
static const double MARGIN = 1.0;
/// The share of the way that each tick moves the usual distance towards its pool's.
static const double HABITUATION = 0.1;

/// The straight line to the typical idea, over the features that a model assesses, which come last.
static double distance(human42_idea idea) {
    double squares = 0;
    for (human42_feature feature = HUMAN42_COST_IMPLICATION; feature < HUMAN42_FEATURES; feature++) {
        double gap = human42_reading(idea, feature) - human42_typical(idea, feature);
        squares += gap * gap;
    }
    return sqrt(squares);
}

static double usual_distance(human42_bytes memory) {
    double usual = 0;
    if (memory.length == sizeof usual)
        memcpy(&usual, memory.data, sizeof usual);
    return usual;
}

HUMAN42_TRIGGER(idea, natural, state) {
    return distance(idea) > usual_distance(idea.memory) + MARGIN;
}

HUMAN42_ON_TICK(ideas, state, memory) {
    if (ideas.length == 0)
        return HUMAN42_KEEP;
    double total = 0;
    for (size_t index = 0; index < ideas.length; index++)
        total += distance(human42_idea_at(ideas, index));
    double usual = usual_distance(memory);
    usual += HABITUATION * (total / ideas.length - usual);
    return human42_remember(&usual, sizeof usual);
}
