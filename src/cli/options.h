// The command line, sorted into options and operands but not yet interpreted.
#pragma once

#include "base/faults.h"
#include "base/memory.h"

typedef enum {
    OPTION_AFTER,
    OPTION_GIVEN,
    OPTION_BY,
    OPTION_VARY,
    OPTION_POINTS,
    OPTION_TARGET,
    OPTION_WHERE,
    OPTION_FOR,
    OPTION_TOLERANCE,
    OPTION_BEST_PLAY,
    OPTION_SIDE,
    OPTION_WITH,
    OPTION_KIND,
    OPTION_Y,
    OPTION_GAME,
    OPTION_FIND,
    OPTION_ODDS,
    OPTION_RESULT,
    OPTION_RULES,
    OPTION_SET,
    OPTION_LINK,
    OPTION_COUNTED, // --count
    OPTION_GAMES,
    OPTION_PRECISION,
    OPTION_SEED,
    OPTION_CONFIDENCE,
    OPTION_THREADS,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_SAVE,
    OPTION_TABLE,
    OPTION_CSV,
    OPTION_DETAILS,
    OPTION_MARKDOWN,
    OPTION_LUA,
    OPTION_EXPECT,
    OPTION_RESUME,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_COUNT
} Option;

typedef uint64_t OptionSet;

#define WITH(option) ((OptionSet)1 << OPTION_##option)

// In a set of options: the operands are dice, so -d6 is one of them.
#define DICE_OPERANDS ((OptionSet)1 << 63)

// How an option can change the answer. A result records all but the first sort.
typedef enum {
    ASKS_NOTHING,
    ASKS_SCENARIO, // through the scenarios that are played, or the confidence
    ASKS_ANALYSIS, // by what the command does with them
} Asks;

typedef struct {
    const char *name;
    char letter;
    const char *argument; // what it takes, for the help; NULL for nothing
    const char *help;
    const char *const *choices;
    Asks asks;
} OptionInfo;

extern const OptionInfo option_infos[OPTION_COUNT];

typedef struct {
    const char *text;
    Place place; // the option as it was typed
} Argument;

typedef struct {
    Argument *items;
    size_t count;
} Arguments;

typedef struct {
    Arguments given[OPTION_COUNT];
    Arguments operands;
    Arena memory;
} Options;

// `words[0]` is the command's name.
bool options_read(Options *options, int count, char **words, OptionSet allowed, Faults *faults);
void options_free(Options *options);

// The last time that an option was given, its text tidied; or NULL.
const Argument *option_given(const Options *options, Option option);

// The place of the option's value among its choices, or `fallback` if it was not given.
int option_choice(const Options *options, Option option, int fallback, Faults *faults);

// The same for any word, or -1 after a fault.
int read_choice(const char *word, const char *const *choices, Place place, Faults *faults);
