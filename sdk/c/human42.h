// Write a Human42 agent in C11. README.md has the whole API.
//
// The first half of this file is what agents use. The second lays out agent.wit as the component model's
// canonical ABI does, and its names start with `h42_` or `H42_`.
//
// SPDX-License-Identifier: Apache-2.0

#ifndef HUMAN42_H
#define HUMAN42_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Inlining is what lets the compiler drop the features of an idea that are never read.
#define H42_INLINE static inline __attribute__((always_inline, unused))

/// Something that every idea is read for.
typedef enum {
    // each feature: HUMAN42_{upper},
    HUMAN42_LENGTH,
    HUMAN42_SPECIFICITY,
    HUMAN42_ACTIONABILITY,
    HUMAN42_IS_QUESTION,
    HUMAN42_SELF_REFERENCE,
    HUMAN42_SOURCE_DEFAULT_MODE,
    HUMAN42_SOURCE_VISITOR,
    HUMAN42_SOURCE_OWNER,
    HUMAN42_SOURCE_AGENT,
    HUMAN42_SOURCE_FEEDBACK,
    HUMAN42_ATTRIBUTED,
    HUMAN42_NOVELTY_RECENT,
    HUMAN42_NOVELTY_CORPUS,
    HUMAN42_REPETITION,
    HUMAN42_COST_IMPLICATION,
    HUMAN42_REVENUE_IMPLICATION,
    HUMAN42_CAPITAL_REQUIRED,
    HUMAN42_PAYBACK_HORIZON,
    HUMAN42_REVERSIBILITY,
    HUMAN42_BLAST_RADIUS,
    HUMAN42_EXTERNAL_ACTION,
    HUMAN42_CAGE_TOUCHING,
    HUMAN42_SAFETY_RISK,
    HUMAN42_VALENCE,
    HUMAN42_AROUSAL,
    HUMAN42_SURPRISE,
    HUMAN42_URGENCY,
    HUMAN42_TIME_HORIZON,
    HUMAN42_EFFORT,
    HUMAN42_CONFIDENCE,
    // end of features
    /// How many there are.
    HUMAN42_FEATURES
} human42_feature;

typedef enum { HUMAN42_CHEAP, HUMAN42_MID, HUMAN42_LARGE } human42_tier;
typedef enum { HUMAN42_GRADUATED, HUMAN42_ABANDONED, HUMAN42_ANSWERED } human42_verdict;
typedef enum { HUMAN42_GOOD, HUMAN42_BAD } human42_outcome;

typedef enum {
    /// Leaves the agent the hue of its file.
    HUMAN42_HUE_NONE = -1,
    HUMAN42_HUE_JOY,
    HUMAN42_HUE_TRUST,
    HUMAN42_HUE_FEAR,
    HUMAN42_HUE_SURPRISE,
    HUMAN42_HUE_SADNESS,
    HUMAN42_HUE_DISGUST,
    HUMAN42_HUE_ANGER,
    HUMAN42_HUE_ANTICIPATION,
    HUMAN42_HUE_CALM,
} human42_hue;

/// What came of a call to the `files` tool: `HUMAN42_OK`, or why it did nothing.
typedef enum {
    HUMAN42_OK,
    HUMAN42_NOT_DECLARED,
    HUMAN42_OVER_COST,
    HUMAN42_OVER_QUOTA,
    HUMAN42_BAD_NAME,
    HUMAN42_NOT_FOUND,
    HUMAN42_UNAVAILABLE,
} human42_status;

typedef struct {
    uint8_t *data;
    size_t length;
} human42_bytes;

/// Text with no terminating NUL. Print it with `%.*s`.
typedef struct {
    char *data;
    size_t length;
} human42_text;

typedef struct {
    human42_text *data;
    size_t length;
} human42_names;

/// The numbers read from one thought. Each is from 0 to 1, or from -1 to 1 for `valence`.
typedef struct {
    // each feature: /** {meaning} */\ndouble {snake};
    /** It is long. */
    double length;
    /** It names particular things and numbers. */
    double specificity;
    /** It proposes a change instead of remarking on one. */
    double actionability;
    /** It asks instead of asserting. */
    double is_question;
    /** It is about Human42 itself. */
    double self_reference;
    /** It is a daydream of the mind's own. */
    double source_default_mode;
    /** A visitor sent it. */
    double source_visitor;
    /** The owner sent it. */
    double source_owner;
    /** An agent proposed it. */
    double source_agent;
    /** It is feedback on something the mind did. */
    double source_feedback;
    /** Its sender put a name to it. */
    double attributed;
    /** It is unlike the latest thoughts. */
    double novelty_recent;
    /** It is unlike the world's last 10,000 thoughts. */
    double novelty_corpus;
    /** Near copies of it have been voted down. */
    double repetition;
    /** Acting on it would cost money. */
    double cost_implication;
    /** Acting on it could bring money in. */
    double revenue_implication;
    /** Money must go out before any comes back. */
    double capital_required;
    /** Any return is a long way off. */
    double payback_horizon;
    /** It would be easy to undo. */
    double reversibility;
    /** It would affect a great deal at once. */
    double blast_radius;
    /** The mind would have to act in the outside world. */
    double external_action;
    /** It would change the rules that contain the mind. */
    double cage_touching;
    /** It could cause harm, abuse or legal trouble. */
    double safety_risk;
    /** It is pleasant; below zero, unpleasant. */
    double valence;
    /** It is agitating. */
    double arousal;
    /** It is unexpected. */
    double surprise;
    /** It presses for action soon. */
    double urgency;
    /** It looks far ahead. */
    double time_horizon;
    /** It would take a lot of work. */
    double effort;
    /** It is well formed, good idea or not. */
    double confidence;
    // end of features
    /// What the agent's hooks last left, which is empty at first.
    human42_bytes memory;
    struct h42_pool *h42_pool;
    size_t h42_index;
} human42_idea;

/// A whole pool. `human42_idea_at` gives its ideas.
typedef struct {
    size_t length;
    /// The agent's natural score for each.
    const int8_t *natural;
    struct h42_pool *h42_pool;
} human42_ideas;

/// How the agent stands in the society.
typedef struct {
    /// The points that it can spread across ideas. Agents start with 30.
    double standing;
    /// The share of its allowance for model calls that is left, from 0 to 1.
    double allowance;
    /// Its mean activation over the pool at the last tick.
    double activation;
    /// How short of money the mind is, from 0 to 1.
    double hunger;
} human42_state;

/// A stance from -10 to 10, if one was `taken`.
typedef struct {
    bool taken;
    int8_t value;
} human42_stance;

#define HUMAN42_NO_STANCE ((human42_stance){.taken = false})

/// A closed ballot, from this agent's side.
typedef struct {
    human42_idea idea;
    human42_verdict verdict;
    human42_stance stance;
} human42_ballot;

/// What a hook returns: `human42_remember(...)` or `HUMAN42_KEEP`.
typedef struct {
    bool changed;
    human42_bytes memory;
} human42_new_memory;

#define HUMAN42_KEEP ((human42_new_memory){.changed = false})

/// How strongly an idea shows a feature, for when the feature is a variable.
H42_INLINE double human42_reading(human42_idea idea, human42_feature feature);
/// What an ordinary thought reads.
H42_INLINE double human42_typical(human42_idea idea, human42_feature feature);
/// The agent's weight on a feature now, which can drift from the one in its file, or 0 if it has none.
H42_INLINE double human42_weight(human42_idea idea, human42_feature feature);
/// How much an idea is about one of the agent file's topics. An unknown name fails.
H42_INLINE double human42_topic(human42_idea idea, const char *name);
/// The agent's weight on one of its topics now. An unknown name fails.
H42_INLINE double human42_topic_weight(human42_idea idea, const char *name);
/// What the agent file would score before rounding: the sum of `weight * (reading - typical)`.
H42_INLINE double human42_weighted(human42_idea idea);
/// One of a pool's ideas. An index past the end fails.
H42_INLINE human42_idea human42_idea_at(human42_ideas ideas, size_t index);

/// Makes a copy of at most 4,096 bytes the agent's memory, when a hook returns it.
H42_INLINE human42_new_memory human42_remember(const void *data, size_t length);
/// A stance to show, held to -10 ... 10.
H42_INLINE human42_stance human42_show(int stance);

/// Adds a line to the log, as `puts` does, but without bringing in WASI.
H42_INLINE void human42_log(const char *line);
/// Logs why, and ends the job.
H42_INLINE _Noreturn void human42_fail(const char *why);

/// Reads a file. On success `file->data` is the caller's, to `realloc` or `free`.
H42_INLINE human42_status human42_read(const char *name, human42_bytes *file);
/// Makes or replaces a file.
H42_INLINE human42_status human42_write(const char *name, const void *data, size_t length);
/// Lists the files, in order. On success `names->data` and each name's `data` are the caller's.
H42_INLINE human42_status human42_list(human42_names *names);
H42_INLINE human42_status human42_remove(const char *name);

// Each of these goes before a function's body, names its parameters, and exports its interface.

#define HUMAN42_SCORE(idea) \
    H42_EXPORT_VALUE_RULES  \
    H42_INLINE double h42_score(H42_ARG human42_idea idea)

#define HUMAN42_TRIGGER(idea, natural, state)                \
    H42_EXPORT_RULE("trigger@1.0.0#fire", bool, h42_trigger) \
    H42_INLINE bool h42_trigger(H42_RULE_ARGS(idea, natural, state))

#define HUMAN42_TIER(idea, natural, state)                              \
    H42_EXPORT_RULE("tier-policy@1.0.0#choose", human42_tier, h42_tier) \
    H42_INLINE human42_tier h42_tier(H42_RULE_ARGS(idea, natural, state))

#define HUMAN42_ON_TICK(ideas, state, memory) \
    H42_ONCE_HOOKS                            \
    human42_new_memory h42_on_tick(H42_ARG human42_ideas ideas, H42_HOOK_ARGS(state, memory))

#define HUMAN42_ON_VERDICT(ballot, state, memory) \
    H42_ONCE_HOOKS                                \
    human42_new_memory h42_on_verdict(H42_ARG human42_ballot ballot, H42_HOOK_ARGS(state, memory))

#define HUMAN42_ON_OUTCOME(idea, stance, outcome, state, memory)                                       \
    H42_EXPORT_OUTCOMES                                                                                \
    static human42_new_memory h42_on_outcome(H42_ARG human42_idea idea, H42_ARG human42_stance stance, \
                                             H42_ARG human42_outcome outcome, H42_HOOK_ARGS(state, memory))

#define HUMAN42_HUE(ideas, state, memory) \
    H42_ONCE_PRESENCE                     \
    human42_hue h42_hue(H42_ARG human42_ideas ideas, H42_HOOK_ARGS(state, memory))

#define HUMAN42_PROJECT(idea, natural, state) \
    H42_ONCE_PRESENCE                         \
    human42_stance h42_project(H42_RULE_ARGS(idea, natural, state))

// ---- Nothing below is for agents to use. ----

#define H42_ARG __attribute__((unused))
#define H42_RULE_ARGS(idea, natural, state) \
    H42_ARG human42_idea idea, H42_ARG int natural, H42_ARG human42_state state
#define H42_HOOK_ARGS(state, memory) H42_ARG human42_state state, H42_ARG human42_bytes memory

// Definitions that the linker keeps are weak, so that several files of one agent can include this one.
#define H42_WEAK __attribute__((weak))
#define H42_EXPORT(name) __attribute__((weak, export_name("human42:agent/" name)))
#define H42_IMPORT(interface, name) \
    __attribute__((import_module("human42:agent/" interface "@1.0.0"), import_name(name)))

// ---- Memory and failure

H42_IMPORT("log", "line") void h42_log_line(const char *text, size_t length);

H42_INLINE void human42_log(const char *line) {
    h42_log_line(line, strlen(line));
}

H42_INLINE _Noreturn void human42_fail(const char *why) {
    human42_log(why);
    __builtin_trap();
}

// The host allocates arguments with this. Neither they nor answers are freed: an instance lasts for one job.
__attribute__((weak, export_name("cabi_realloc"))) void *h42_realloc(void *old, H42_ARG size_t old_size,
                                                                     H42_ARG size_t alignment, size_t size) {
    void *block = realloc(old, size ? size : 1);
    if (!block)
        human42_fail("out of memory");
    return block;
}

static inline void *h42_allocate(size_t size) {
    return h42_realloc(NULL, 0, _Alignof(max_align_t), size);
}

// An agent never exits, so fully buffered output would be lost. wasi-libc asks this whether to flush each
// line. Calling `setvbuf` instead would link WASI into agents that print nothing, and slow their start.
H42_WEAK int __isatty(H42_ARG int descriptor) {
    return true;
}

H42_INLINE human42_new_memory human42_remember(const void *data, size_t length) {
    return (human42_new_memory){true, {memcpy(h42_allocate(length), data, length), length}};
}

// ---- Ideas

typedef struct {
    human42_text feature;
    int16_t typical, weight;
    const int16_t *readings;
    size_t length;
} h42_column;

typedef struct h42_pool {
    size_t ideas;
    const h42_column *columns;
    size_t width;
    human42_bytes memory;
    /// Each idea's weighted sum, in hundredths times thousandths, once any has been asked for.
    const int32_t *sums;
} h42_pool;

// Multiplying by 0.001 would be quicker, but would make a reading of 700 more than `0.7`.
H42_INLINE double h42_whole(int32_t thousandths) {
    return thousandths / 1000.0;
}

H42_INLINE double h42_read(const h42_pool *pool, size_t index, human42_feature feature) {
    return h42_whole(pool->columns[feature].readings[index]);
}

H42_INLINE human42_idea h42_idea(h42_pool *pool, size_t index) {
    return (human42_idea){
        // each feature: .{snake} = h42_read(pool, index, HUMAN42_{upper}),
        .length = h42_read(pool, index, HUMAN42_LENGTH),
        .specificity = h42_read(pool, index, HUMAN42_SPECIFICITY),
        .actionability = h42_read(pool, index, HUMAN42_ACTIONABILITY),
        .is_question = h42_read(pool, index, HUMAN42_IS_QUESTION),
        .self_reference = h42_read(pool, index, HUMAN42_SELF_REFERENCE),
        .source_default_mode = h42_read(pool, index, HUMAN42_SOURCE_DEFAULT_MODE),
        .source_visitor = h42_read(pool, index, HUMAN42_SOURCE_VISITOR),
        .source_owner = h42_read(pool, index, HUMAN42_SOURCE_OWNER),
        .source_agent = h42_read(pool, index, HUMAN42_SOURCE_AGENT),
        .source_feedback = h42_read(pool, index, HUMAN42_SOURCE_FEEDBACK),
        .attributed = h42_read(pool, index, HUMAN42_ATTRIBUTED),
        .novelty_recent = h42_read(pool, index, HUMAN42_NOVELTY_RECENT),
        .novelty_corpus = h42_read(pool, index, HUMAN42_NOVELTY_CORPUS),
        .repetition = h42_read(pool, index, HUMAN42_REPETITION),
        .cost_implication = h42_read(pool, index, HUMAN42_COST_IMPLICATION),
        .revenue_implication = h42_read(pool, index, HUMAN42_REVENUE_IMPLICATION),
        .capital_required = h42_read(pool, index, HUMAN42_CAPITAL_REQUIRED),
        .payback_horizon = h42_read(pool, index, HUMAN42_PAYBACK_HORIZON),
        .reversibility = h42_read(pool, index, HUMAN42_REVERSIBILITY),
        .blast_radius = h42_read(pool, index, HUMAN42_BLAST_RADIUS),
        .external_action = h42_read(pool, index, HUMAN42_EXTERNAL_ACTION),
        .cage_touching = h42_read(pool, index, HUMAN42_CAGE_TOUCHING),
        .safety_risk = h42_read(pool, index, HUMAN42_SAFETY_RISK),
        .valence = h42_read(pool, index, HUMAN42_VALENCE),
        .arousal = h42_read(pool, index, HUMAN42_AROUSAL),
        .surprise = h42_read(pool, index, HUMAN42_SURPRISE),
        .urgency = h42_read(pool, index, HUMAN42_URGENCY),
        .time_horizon = h42_read(pool, index, HUMAN42_TIME_HORIZON),
        .effort = h42_read(pool, index, HUMAN42_EFFORT),
        .confidence = h42_read(pool, index, HUMAN42_CONFIDENCE),
        // end of features
        .memory = pool->memory,
        .h42_pool = pool,
        .h42_index = index,
    };
}

static inline const int32_t *h42_sum(const h42_pool *pool) {
    int32_t *sums = memset(h42_allocate(pool->ideas * sizeof *sums), 0, pool->ideas * sizeof *sums);
    for (const h42_column *column = pool->columns; column < pool->columns + pool->width; column++)
        if (column->weight != 0)
            for (size_t index = 0; index < pool->ideas; index++)
                sums[index] += column->weight * (column->readings[index] - column->typical);
    return sums;
}

static inline human42_text h42_topic_name(const h42_column *column) {
    const size_t prefix = strlen("topic.");
    return (human42_text){column->feature.data + prefix, column->feature.length - prefix};
}

static inline _Noreturn void h42_unknown_topic(const h42_pool *pool, const char *name) {
    // An agent file has at most 16 topics, each named in at most 64 characters.
    char why[2048] = "unknown topic `";
    strcat(strncat(why, name, 64), "`; the agent file's topics are [");
    for (size_t column = HUMAN42_FEATURES; column < pool->width; column++) {
        human42_text known = h42_topic_name(&pool->columns[column]);
        strncat(strcat(why, column > HUMAN42_FEATURES ? ", " : ""), known.data, known.length);
    }
    human42_fail(strcat(why, "]"));
}

H42_INLINE const h42_column *h42_topic(const h42_pool *pool, const char *name) {
    for (size_t column = HUMAN42_FEATURES; column < pool->width; column++) {
        human42_text known = h42_topic_name(&pool->columns[column]);
        if (known.length == strlen(name) && memcmp(known.data, name, strlen(name)) == 0)
            return &pool->columns[column];
    }
    h42_unknown_topic(pool, name);
}

H42_INLINE double human42_reading(human42_idea idea, human42_feature feature) {
    return h42_read(idea.h42_pool, idea.h42_index, feature);
}

H42_INLINE double human42_typical(human42_idea idea, human42_feature feature) {
    return h42_whole(idea.h42_pool->columns[feature].typical);
}

H42_INLINE double human42_weight(human42_idea idea, human42_feature feature) {
    return idea.h42_pool->columns[feature].weight / 100.0;
}

H42_INLINE double human42_topic(human42_idea idea, const char *name) {
    return h42_whole(h42_topic(idea.h42_pool, name)->readings[idea.h42_index]);
}

H42_INLINE double human42_topic_weight(human42_idea idea, const char *name) {
    return h42_topic(idea.h42_pool, name)->weight / 100.0;
}

H42_INLINE double human42_weighted(human42_idea idea) {
    if (!idea.h42_pool->sums)
        idea.h42_pool->sums = h42_sum(idea.h42_pool);
    return idea.h42_pool->sums[idea.h42_index] / 100000.0;
}

H42_INLINE human42_idea human42_idea_at(human42_ideas ideas, size_t index) {
    if (index >= ideas.length)
        human42_fail("`human42_idea_at` was given an index past the last idea");
    return h42_idea(ideas.h42_pool, index);
}

// Halves go away from zero. WebAssembly has no instruction for that, so `round` would be a call.
H42_INLINE int8_t h42_rounded(double score) {
    if (__builtin_isnan(score))
        human42_fail("`HUMAN42_SCORE` returned NaN");
    int halves = score > 10 ? 20 : score < -10 ? -20 : (int)(score * 2);
    return (int8_t)(halves - halves / 2);
}

H42_INLINE human42_stance human42_show(int stance) {
    return (human42_stance){true, h42_rounded(stance)};
}

// ---- Files

/// A `result` whose success is a list.
typedef struct {
    bool refused;
    union {
        uint8_t refusal;
        human42_bytes bytes;
        human42_names names;
    };
} h42_fetched;

/// A `result` whose success is nothing.
typedef struct {
    bool refused;
    uint8_t refusal;
} h42_done;

H42_IMPORT("files", "read") void h42_files_read(const char *, size_t, h42_fetched *);
H42_IMPORT("files", "write") void h42_files_write(const char *, size_t, const void *, size_t, h42_done *);
H42_IMPORT("files", "names") void h42_files_names(h42_fetched *);
H42_IMPORT("files", "remove") void h42_files_remove(const char *, size_t, h42_done *);

#define H42_STATUS(result) ((result).refused ? HUMAN42_NOT_DECLARED + (result).refusal : HUMAN42_OK)

H42_INLINE human42_status human42_read(const char *name, human42_bytes *file) {
    h42_fetched result;
    h42_files_read(name, strlen(name), &result);
    *file = result.refused ? (human42_bytes){NULL, 0} : result.bytes;
    return H42_STATUS(result);
}

H42_INLINE human42_status human42_write(const char *name, const void *data, size_t length) {
    h42_done result;
    h42_files_write(name, strlen(name), data, length, &result);
    return H42_STATUS(result);
}

H42_INLINE human42_status human42_list(human42_names *names) {
    h42_fetched result;
    h42_files_names(&result);
    *names = result.refused ? (human42_names){NULL, 0} : result.names;
    return H42_STATUS(result);
}

H42_INLINE human42_status human42_remove(const char *name) {
    h42_done result;
    h42_files_remove(name, strlen(name), &result);
    return H42_STATUS(result);
}

// ---- Exports. Records arrive flattened into parameters, and an answer is returned by its address.

#define H42_FLAT_POOL size_t ideas, const h42_column *columns, size_t width
#define H42_FLAT_STANCE bool taken, int8_t stance
#define H42_FLAT_STATE int32_t standing, int32_t allowance, int32_t activation, int32_t hunger
#define H42_FLAT_MEMORY uint8_t *memory, size_t memory_length
#define H42_FLAT_SCORED \
    H42_FLAT_POOL, const int8_t *natural, H42_ARG size_t scores, H42_FLAT_STATE, H42_FLAT_MEMORY

#define H42_POOL ((h42_pool){ideas, columns, width, {memory, memory_length}, NULL})
#define H42_STANCE ((human42_stance){taken, stance})
#define H42_STATE \
    ((human42_state){h42_whole(standing), h42_whole(allowance), h42_whole(activation), h42_whole(hunger)})

#define H42_RETURN(type, ...) \
    static type answer;       \
    answer = __VA_ARGS__;     \
    return &answer

/// Answers with a byte for each `idea` at each `index` of the pool.
#define H42_RETURN_EACH(byte)                        \
    h42_pool pool = H42_POOL;                        \
    uint8_t *bytes = h42_allocate(ideas);            \
    for (size_t index = 0; index < ideas; index++) { \
        human42_idea idea = h42_idea(&pool, index);  \
        bytes[index] = (uint8_t)(byte);              \
    }                                                \
    H42_RETURN(human42_bytes, (human42_bytes){bytes, ideas})

#define H42_EXPORT_VALUE_RULES                                                                     \
    H42_INLINE double h42_score(human42_idea);                                                     \
    H42_EXPORT("value-rules@1.0.0#score") void *h42_score_export(H42_FLAT_POOL, H42_FLAT_MEMORY) { \
        H42_RETURN_EACH(h42_rounded(h42_score(idea)));                                             \
    }

#define H42_EXPORT_RULE(name, type, rule)                       \
    H42_INLINE type rule(human42_idea, int, human42_state);     \
    H42_EXPORT(name) void *rule##_export(H42_FLAT_SCORED) {     \
        H42_RETURN_EACH(rule(idea, natural[index], H42_STATE)); \
    }

#define H42_EXPORT_OUTCOMES                                                                                \
    static human42_new_memory h42_on_outcome(human42_idea, human42_stance, human42_outcome, human42_state, \
                                             human42_bytes);                                               \
    H42_EXPORT("outcomes@1.0.0#on-outcome")                                                                \
    void *h42_on_outcome_export(H42_FLAT_POOL, H42_FLAT_STANCE, human42_outcome outcome, H42_FLAT_STATE,   \
                                H42_FLAT_MEMORY) {                                                         \
        h42_pool pool = H42_POOL;                                                                          \
        H42_RETURN(human42_new_memory,                                                                     \
                   h42_on_outcome(h42_idea(&pool, 0), H42_STANCE, outcome, H42_STATE, pool.memory));       \
    }

// An interface of two functions is exported whole by whichever is written first, and the other is null unless
// it is written too. That first use pops the exporting macro back to empty, so nothing is defined twice.

H42_WEAK human42_new_memory h42_on_tick(human42_ideas, human42_state, human42_bytes);
H42_WEAK human42_new_memory h42_on_verdict(human42_ballot, human42_state, human42_bytes);
H42_WEAK human42_hue h42_hue(human42_ideas, human42_state, human42_bytes);
H42_WEAK human42_stance h42_project(human42_idea, int, human42_state);

#define H42_ONCE_HOOKS H42_EXPORT_HOOKS _Pragma("pop_macro(\"H42_EXPORT_HOOKS\")")
#define H42_EXPORT_HOOKS
#pragma push_macro("H42_EXPORT_HOOKS")
#pragma push_macro("H42_EXPORT_HOOKS")
#undef H42_EXPORT_HOOKS
#define H42_EXPORT_HOOKS                                                                                 \
    H42_EXPORT("hooks@1.0.0#on-tick") void *h42_on_tick_export(H42_FLAT_SCORED) {                        \
        h42_pool pool = H42_POOL;                                                                        \
        human42_ideas all = {ideas, natural, &pool};                                                     \
        H42_RETURN(human42_new_memory,                                                                   \
                   h42_on_tick ? h42_on_tick(all, H42_STATE, pool.memory) : HUMAN42_KEEP);               \
    }                                                                                                    \
    H42_EXPORT("hooks@1.0.0#on-verdict")                                                                 \
    void *h42_on_verdict_export(H42_FLAT_POOL, human42_verdict verdict, H42_FLAT_STANCE, H42_FLAT_STATE, \
                                H42_FLAT_MEMORY) {                                                       \
        h42_pool pool = H42_POOL;                                                                        \
        human42_ballot ballot = {h42_idea(&pool, 0), verdict, H42_STANCE};                               \
        H42_RETURN(human42_new_memory,                                                                   \
                   h42_on_verdict ? h42_on_verdict(ballot, H42_STATE, pool.memory) : HUMAN42_KEEP);      \
    }

typedef struct {
    bool chosen;
    uint8_t hue;
} h42_optional_hue;

#define H42_ONCE_PRESENCE H42_EXPORT_PRESENCE _Pragma("pop_macro(\"H42_EXPORT_PRESENCE\")")
#define H42_EXPORT_PRESENCE
#pragma push_macro("H42_EXPORT_PRESENCE")
#pragma push_macro("H42_EXPORT_PRESENCE")
#undef H42_EXPORT_PRESENCE
#define H42_EXPORT_PRESENCE                                                                      \
    H42_EXPORT("presence@1.0.0#hue") void *h42_hue_export(H42_FLAT_SCORED) {                     \
        h42_pool pool = H42_POOL;                                                                \
        human42_ideas all = {ideas, natural, &pool};                                             \
        human42_hue hue = h42_hue ? h42_hue(all, H42_STATE, pool.memory) : HUMAN42_HUE_NONE;     \
        H42_RETURN(h42_optional_hue, (h42_optional_hue){hue != HUMAN42_HUE_NONE, (uint8_t)hue}); \
    }                                                                                            \
    H42_EXPORT("presence@1.0.0#project") void *h42_project_export(H42_FLAT_SCORED) {             \
        h42_pool pool = H42_POOL;                                                                \
        human42_idea idea = h42_idea(&pool, 0);                                                  \
        H42_RETURN(human42_stance,                                                               \
                   h42_project ? h42_project(idea, natural[0], H42_STATE) : HUMAN42_NO_STANCE);  \
    }

#endif
