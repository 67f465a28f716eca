#include "cli/options.h"

#include "base/names.h"
#include "base/read/source.h"
#include "rules/param.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, FIRST_LONG = 256 };

// File names and parameters' text, which must not be tidied.
#define TYPED_EXACTLY                                                                              \
    (WITH(OUTPUT) | WITH(SAVE) | WITH(POINTS) | WITH(RULES) | WITH(SET) | WITH(WITH) |             \
     WITH(VARY) | WITH(FOR))

const OptionInfo option_infos[OPTION_COUNT] = {
    [OPTION_AFTER] = {"after", .argument = "N", .asks = ASKS_ANALYSIS,
                      .help = "give the odds of the games that go on after this turn, or assault"},
    [OPTION_GIVEN] = {"given", .argument = "CONDITION", .asks = ASKS_ANALYSIS,
                      .help = "with --after, only from such a position: 'strength_a=25..29', "
                              "'strength_b>=10'; may repeat"},
    [OPTION_BY] = {"by", .argument = "GAUGE", .asks = ASKS_ANALYSIS,
                   .help = "the gauge that a table of odds goes by (default strength_a)"},
    [OPTION_VARY] = {"vary", .argument = "PATH=VALUES", .asks = ASKS_SCENARIO,
                     .help = "the values to play: 0..12, 0..1:0.25, 120,160,200, or all for a "
                             "choice; several make a grid"},
    [OPTION_POINTS] = {"points", .argument = "FILE", .asks = ASKS_SCENARIO,
                       .help = "take the points from a CSV whose header names the parameters"},
    [OPTION_TARGET] =
        {"target", .argument = "TARGET", .asks = ASKS_ANALYSIS,
         .help = "even (default), side A's chance (60%), a metric's mean (casualties_a=17), or the "
                 "highest or lowest of either (max:win_a, min:turns)"},
    [OPTION_WHERE] = {"where", .argument = "CONDITION", .asks = ASKS_ANALYSIS,
                      .help =
                          "keep only the values for which it holds: 'turns.p95<=30'; may repeat"},
    [OPTION_FOR] = {"for", .argument = "PATH=VALUES", .asks = ASKS_ANALYSIS,
                    .help = "answer once for each of these values; may repeat"},
    [OPTION_TOLERANCE] = {"tolerance", .argument = "T", .asks = ASKS_ANALYSIS,
                          .help =
                              "how near to the target, or the best, is near enough (default 1%)"},
    [OPTION_BEST_PLAY] =
        {"best-play", .asks = ASKS_ANALYSIS,
         .help = "let both sides play their best tactics at each value; it takes far longer"},
    [OPTION_SIDE] = {"side", .argument = "SIDE", .asks = ASKS_ANALYSIS,
                     .help = "a or b: improve only that side, against the other as it stands",
                     CHOICES("a", "b")},
    [OPTION_WITH] = {"with", .argument = "PATH=VALUE", .asks = ASKS_SCENARIO,
                     .help = "the change that makes the second variant; may repeat"},
    [OPTION_KIND] = {"kind", .argument = "KIND", .asks = ASKS_ANALYSIS,
                     .help = "printed adds the printed values; ruling, supplied or tactic keeps to "
                             "those named; may repeat",
                     CHOICES("printed", "ruling", "supplied", "tactic")},
    [OPTION_Y] = {"y", .argument = "NAME", .help = "the outcome or metric to draw (default win_a)"},
    [OPTION_GAME] = {"game", .argument = "N", .asks = ASKS_ANALYSIS,
                     .help = "the game to tell (default 1)"},
    [OPTION_FIND] =
        {"find", .argument = "WHAT", .asks = ASKS_ANALYSIS,
         .help = "tell the first game with an outcome (win_b) or of a count, or the one with the "
                 "most or least of a metric (max:casualties_a, min:turns)"},
    [OPTION_ODDS] = {"odds", .asks = ASKS_ANALYSIS,
                     .help = "give each side's chance after every turn, or assault, and name the "
                             "turning point"},
    [OPTION_RESULT] = {"result", .argument = "N", .asks = ASKS_SCENARIO,
                       .help = "of a file of several results, take the Nth"},
    [OPTION_RULES] = {"rules", .argument = "FILE.lua", .asks = ASKS_SCENARIO,
                      .help = "play by your own copy of the game's rules"},
    [OPTION_SET] = {"set", .argument = "PATH=VALUE", .asks = ASKS_SCENARIO,
                    .help = "change a parameter; may repeat"},
    [OPTION_LINK] = {"link", .argument = "PATH=FORMULA", .asks = ASKS_SCENARIO,
                     .help =
                         "make a parameter follow others: 'zulu_riflemen=zulus/25'; may repeat"},
    [OPTION_COUNTED] = {"count", .argument = "NAME:WHEN", .asks = ASKS_SCENARIO,
                        .help = "also count the games that meet all these conditions: "
                                "'quick_win:win_a,turns<=10'; may repeat"},
    [OPTION_GAMES] = {"games", .argument = "N", .asks = ASKS_SCENARIO,
                      .help = "how many games to play (default 100000; 1e6 and 2M work)"},
    [OPTION_PRECISION] = {"precision", .argument = "P", .asks = ASKS_SCENARIO,
                          .help = "instead, play until side A's chance is known within P (0.1%); "
                                  "--games beside it is a cap"},
    [OPTION_SEED] = {"seed", .argument = "S", .asks = ASKS_SCENARIO,
                     .help = "which dice to use: a number, or random (default 1)"},
    [OPTION_CONFIDENCE] = {"confidence", .argument = "C", .asks = ASKS_SCENARIO,
                           .help = "how sure the intervals are (default 95%)"},
    [OPTION_THREADS] = {"threads", .argument = "N",
                        .help = "how many cores to use (default all); never changes a result"},
    [OPTION_FORMAT] = {"format", .argument = "FORMAT",
                       .help = "what is printed: text (default), csv or json",
                       CHOICES("text", "csv", "json")},
    [OPTION_OUTPUT] = {"output", 'o', "FILE",
                       .help = "also write FILE, as .txt, .csv or .json; may repeat"},
    [OPTION_SAVE] = {"save", .argument = "FILE.json",
                     .help = "also write the answer as a scenario"},
    [OPTION_TABLE] = {"table", .argument = "TABLE",
                      .help = "what a CSV holds: summary, histogram or games, or a timeline's "
                              "stages or odds; -o histogram:h.csv chooses for one file",
                      CHOICES("summary", "histogram", "games", "stages", "odds")},
    [OPTION_CSV] = {"csv", .argument = "DIALECT",
                    .help = "standard (default), excel, or excel-eu for semicolons and decimal "
                            "commas",
                    CHOICES("standard", "excel", "excel-eu")},
    [OPTION_DETAILS] = {"details", .help = "leave nothing out of the text"},
    [OPTION_MARKDOWN] = {"markdown", .help = "write the tables as Markdown"},
    [OPTION_LUA] = {"lua", .help = "write a rules file, and not a scenario"},
    [OPTION_EXPECT] = {"expect", .argument = "CONDITION",
                       .help = "exit with 3 unless it holds: 'win_a=45%..55%', 'turns.p95<=30'; "
                               "may repeat"},
    [OPTION_RESUME] = {"resume", .help = "go on from where the same command was stopped"},
    [OPTION_QUIET] = {"quiet", 'q', .help = "no progress bar and no timing"},
    [OPTION_HELP] = {"help", 'h', .help = "show this help"},
};

static int option_of(int code) {
    for (int option = 0; option < OPTION_COUNT; option++)
        if (code == FIRST_LONG + option || (code && code == option_infos[option].letter))
            return option;
    return -1;
}

static void add_option(Options *options, Option option, const char *text) {
    const OptionInfo *info = &option_infos[option];
    ShortText name = info->letter ? shortf("-%c", info->letter) : shortf("--%s", info->name);
    ShortText label = text ? shortf("%s %s", name.text, text) : name;
    if (text && !(TYPED_EXACTLY >> option & 1))
        text = tidied(&options->memory, text);
    Place place = labelled(arena_text(&options->memory, label.text, strlen(label.text)));
    APPEND(options->given[option].items, options->given[option].count, (Argument){text, place});
}

static bool refuse_option(const char *command, const char *word, OptionSet allowed,
                          Faults *faults) {
    ShortText typed = shortf("%.*s", (int)strcspn(word, "="), word);
    Guess guess = {.typed = typed.text};
    for (int option = 0; option < OPTION_COUNT; option++)
        if (allowed >> option & 1)
            guess_offer(&guess, shortf("--%s", option_infos[option].name).text);
    Text message = text_format("%s has no option %s.", command, typed.text);
    if (strlen(typed.text) > 2)
        text_add_guess(&message, &guess);
    text_addf(&message, " `muster %s --help` lists them.", command);
    return fault_from(faults, NOWHERE, &message);
}

// getopt_long takes any abbreviation, but a script that relied on one would break when a like
// option was added.
static bool spelt_out(const char *word, Option option) {
    const char *name = option_infos[option].name;
    return strncmp(word, "--", 2) != 0 ||
           (strcspn(word + 2, "=") == strlen(name) && strncmp(word + 2, name, strlen(name)) == 0);
}

static bool is_negative_dice(const char *word) {
    return word[0] == '-' && word[1] && strchr("0123456789dD( ", word[1]);
}

bool options_read(Options *options, int count, char **words, OptionSet allowed, Faults *faults) {
    struct option longs[OPTION_COUNT + 1] = {0};
    for (int i = 0; i < OPTION_COUNT; i++)
        longs[i] = (struct option){option_infos[i].name, option_infos[i].argument != NULL, NULL,
                                   FIRST_LONG + i};
    *options = (Options){0};
    opterr = 0;
    while (optind < count) {
        const char *word = words[optind];
        if (allowed & DICE_OPERANDS && is_negative_dice(word)) {
            APPEND(options->operands.items, options->operands.count, (Argument){.text = word});
            optind++;
            continue;
        }
        int code = getopt_long(count, words, "-:o:qh", longs, NULL);
        if (code == -1)
            break;
        if (code == OPERAND) {
            APPEND(options->operands.items, options->operands.count, (Argument){.text = optarg});
            continue;
        }
        int option = option_of(code == ':' || code == '?' ? optopt : code);
        if (option < 0 || !(allowed >> option & 1) || !spelt_out(word, (Option)option))
            return refuse_option(words[0], word, allowed, faults);
        const OptionInfo *info = &option_infos[option];
        if (code == ':')
            return fault(faults, NOWHERE, "%s needs a value: %s %s.", word, word, info->argument);
        if (code == '?')
            return fault(faults, NOWHERE, "--%s takes no value.", info->name);
        add_option(options, (Option)option, info->argument ? optarg : NULL);
    }
    for (; optind < count; optind++)
        APPEND(options->operands.items, options->operands.count, (Argument){.text = words[optind]});
    return true;
}

void options_free(Options *options) {
    for (int option = 0; option < OPTION_COUNT; option++)
        free(options->given[option].items);
    free(options->operands.items);
    arena_free(&options->memory);
}

const Argument *option_given(const Options *options, Option option) {
    const Arguments *given = &options->given[option];
    return given->count ? &given->items[given->count - 1] : NULL;
}

int read_choice(const char *word, const char *const *choices, Place place, Faults *faults) {
    int choice = name_index(word, choices);
    if (choice >= 0)
        return choice;
    Guess guess = {.typed = word};
    guess_offer_all(&guess, choices);
    Text message = text_format("found %s, but this must be ", quoted(word).text);
    text_add_names(&message, choices, "or");
    text_add_char(&message, '.');
    text_add_guess(&message, &guess);
    fault_from(faults, place, &message);
    return -1;
}

int option_choice(const Options *options, Option option, int fallback, Faults *faults) {
    const Arguments *given = &options->given[option];
    int choice = fallback;
    for (size_t i = 0; i < given->count; i++)
        choice = read_choice(given->items[i].text, option_infos[option].choices,
                             given->items[i].place, faults);
    return choice < 0 ? fallback : choice;
}
