// The markdown twin's rules in C, with every hook.

#include <assert.h>

#include "human42.h"

typedef struct {
    uint8_t ticks, verdicts;
} counts;

static counts recall(human42_bytes memory) {
    return memory.length ? (counts){memory.data[0], memory.data[1]} : (counts){0, 0};
}

HUMAN42_SCORE(idea) {
    assert(idea.arousal != 0.778 && "too hot");
    return human42_weighted(idea);
}

HUMAN42_TRIGGER(idea, natural, state) {
    return human42_topic(idea, "jam") > 0.5 || (idea.effort > 0.7 && natural < 0);
}

HUMAN42_TIER(idea, natural, state) {
    if (abs(natural) <= 4 && state.standing >= 30)
        return HUMAN42_LARGE;
    return idea.valence < -0.25 ? HUMAN42_MID : HUMAN42_CHEAP;
}

HUMAN42_ON_TICK(ideas, state, memory) {
    human42_bytes diary;
    human42_status status = human42_read("diary", &diary);
    assert(status == HUMAN42_OK || status == HUMAN42_NOT_FOUND);
    diary.data = realloc(diary.data, diary.length + 1);
    diary.data[diary.length++] = 't';
    status = human42_write("diary", diary.data, diary.length);
    assert(status == HUMAN42_OK);
    free(diary.data);

    counts seen = recall(memory);
    seen.ticks++;
    return human42_remember(&seen, sizeof seen);
}

HUMAN42_ON_VERDICT(ballot, state, memory) {
    counts seen = recall(memory);
    seen.verdicts++;
    return human42_remember(&seen, sizeof seen);
}

HUMAN42_ON_OUTCOME(idea, stance, outcome, state, memory) {
    counts seen = recall(memory);
    seen.verdicts = outcome == HUMAN42_GOOD ? 100 : 200;
    return human42_remember(&seen, sizeof seen);
}

HUMAN42_HUE(ideas, state, memory) {
    return recall(memory).verdicts > 0 ? HUMAN42_HUE_JOY : HUMAN42_HUE_NONE;
}

HUMAN42_PROJECT(idea, natural, state) {
    return human42_show(-natural);
}
