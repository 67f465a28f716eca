#include "analysis/best/equilibrium.h"

#include "analysis/best/matrix_game.h"
#include "analysis/best/reply.h"
#include "base/read/number.h"

#include <math.h>
#include <string.h>

// The early rounds only have to find where the answer lies.
#define ROUGH_TOLERANCE 0.03
#define LEAST_SHARE 0.005

// No round begins after so many times the games of one plan.
enum { MOST_ROUNDS = 40, BUDGET = 360 };

static Mixture meeting(const Search *search, const Plan *a, const Plan *b) {
    Mixture mixture = {0};
    mixture_add(&mixture, search->base, search->tactics,
                (Strategy[]){pure_strategy(a), pure_strategy(b)});
    return mixture;
}

typedef struct {
    Search *search;
    Equilibrium *found;
    double shares[2][MOST_PLANS];
    bool stuck[2]; // at that side's last reply
} Solving;

// Every cell has the same dice, so that plans which play alike have the very same scores.
static bool fill_row(Solving *solving, int row, uint64_t games, bool all) {
    Search *search = solving->search;
    Equilibrium *found = solving->found;
    Mixture mixtures[MOST_PLANS];
    Job jobs[MOST_PLANS], *list[MOST_PLANS] = {0};
    Counts *cells[MOST_PLANS];
    int count = 0;
    for (int column = 0; column < found->plan_counts[1]; column++) {
        Counts *cell = &found->met[row][column];
        if (counts_total(cell) >= games ||
            !(all || solving->shares[0][row] > 0 || solving->shares[1][column] > 0))
            continue;
        mixtures[count] = meeting(search, &found->plans[0][row], &found->plans[1][column]);
        jobs[count] =
            job_of_mixture(&mixtures[count], search->seed, LAST_GAME - MOST_GAMES / 4 + games);
        jobs[count].played = jobs[count].goal - games + counts_total(cell);
        runner_begin_job(search->runner, &jobs[count], jobs[count].goal);
        list[count] = &jobs[count];
        cells[count++] = cell;
    }
    bool finished = runner_finish(search->runner, list, count);
    for (int i = 0; i < count; i++) {
        for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            cells[i]->games[outcome] += jobs[i].tallies->outcomes.games[outcome];
        search_spend(search, tally_games(jobs[i].tallies), 0);
        runner_end_job(search->runner, &jobs[i]);
        job_free(&jobs[i]);
        mixture_free(&mixtures[i]);
    }
    return finished && count > 0;
}

static MatrixGame game_of(const Equilibrium *found) {
    MatrixGame game = {.counts = {found->plan_counts[0], found->plan_counts[1]}};
    for (int row = 0; row < game.counts[0]; row++)
        for (int column = 0; column < game.counts[1]; column++)
            game.scores[row][column] = counts_total(&found->met[row][column])
                                           ? score_of(&found->met[row][column], 0).value
                                           : 0.5;
    return game;
}

// Does without each plan that it can, those with the most changes first, for a loss of `trifle` in
// all.
static void keep_strategy_short(Solving *solving, const MatrixGame *game, int side, double trifle) {
    const Equilibrium *found = solving->found;
    const Tactics *tactics = &solving->search->tactics[side];
    uint64_t left_out[2] = {0};
    double shares[2][MOST_PLANS];
    for (int changes = tactics->count; changes >= 0; changes--) {
        for (int i = game->counts[side] - 1; i >= 0; i--) {
            if (changes_in(tactics, &found->plans[side][i]) != changes ||
                mask_count(left_out[side]) == game->counts[side] - 1)
                continue;
            left_out[side] |= BIT(i);
            if (fabs(solve_matrix_game(game, left_out, shares) - found->score) > trifle)
                left_out[side] &= ~BIT(i);
        }
    }
    solve_matrix_game(game, left_out, shares);
    memcpy(solving->shares[side], shares[side], sizeof shares[side]);
}

static Strategy strategy_of(const Plan *plans, const double *shares, int count) {
    Strategy strategy = {0};
    double total = 0;
    for (int i = 0; i < count; i++) {
        if (shares[i] < LEAST_SHARE)
            continue;
        int at = strategy.count++;
        for (; at > 0 && strategy.shares[at - 1] < shares[i]; at--) {
            strategy.plans[at] = strategy.plans[at - 1];
            strategy.shares[at] = strategy.shares[at - 1];
        }
        strategy.plans[at] = plans[i];
        strategy.shares[at] = shares[i];
        total += shares[i];
    }
    FOR_EACH (share, strategy.shares, strategy.count)
        *share /= total;
    return strategy;
}

// Only the rows and the columns that are in use need all their games.
static void solve(Solving *solving, double tolerance) {
    Equilibrium *found = solving->found;
    uint64_t games = games_to_show(solving->search, tolerance);
    for (bool first = true, grown = true; grown; first = false) {
        grown = first;
        for (int row = 0; row < found->plan_counts[0]; row++)
            grown |= fill_row(solving, row, first ? (games + 7) / 8 : games, first);
        MatrixGame game = game_of(found);
        found->score = solve_matrix_game(&game, (uint64_t[]){0, 0}, solving->shares);
        for (int side = 0; !grown && side < 2; side++) {
            keep_strategy_short(solving, &game, side, tolerance / 3);
            found->strategies[side] =
                strategy_of(found->plans[side], solving->shares[side], game.counts[side]);
        }
    }
}

static bool can_meet_all(const Solving *solving, int side, const Plan *plan) {
    const Equilibrium *found = solving->found;
    FOR_EACH (other, found->plans[!side], found->plan_counts[!side]) {
        SCOPED(mixture_free)
        Mixture mixture = meeting(solving->search, side ? other : plan, side ? plan : other);
        if (!mixture_check(&mixture))
            return false;
    }
    return true;
}

static bool is_known(const Equilibrium *found, int side, const Plan *plan) {
    FOR_EACH (known, found->plans[side], found->plan_counts[side])
        if (same_plan(known, plan))
            return true;
    return false;
}

// When the matrix is full, the oldest plan that is not in use gives way.
static bool add_plan(Solving *solving, int side, const Plan *plan) {
    Equilibrium *found = solving->found;
    if (is_known(found, side, plan))
        return false;
    int place = found->plan_counts[side];
    for (int i = MOST_PLANS - 1; found->plan_counts[side] == MOST_PLANS && i > 0; i--)
        place = solving->shares[side][i] == 0 ? i : place;
    if (place == MOST_PLANS || !can_meet_all(solving, side, plan))
        return false;
    found->plans[side][place] = *plan;
    found->plan_counts[side] = greatest(found->plan_counts[side], place + 1);
    for (int other = 0; other < MOST_PLANS; other++)
        found->met[side ? other : place][side ? place : other] = (Counts){0};
    return true;
}

// Returns whether the side has found a new plan that is worth another round.
static bool add_reply(Solving *solving, int side, double tolerance, bool widely) {
    Search *search = solving->search;
    Equilibrium *found = solving->found;
    const Strategy *own = &found->strategies[side];
    Plan reply = find_reply(search, found->strategies, side, tolerance, widely);
    found->replies[side] = without_idle_changes(search, found->strategies, side, reply, tolerance);
    solving->stuck[side] = false;
    if (own->count == 1 && same_plan(own->plans, &found->replies[side]))
        return false;
    Estimate gain = try_plan(search, found->strategies, side, &found->replies[side], tolerance / 2,
                             games_to_show(search, tolerance));
    bool is_new = add_plan(solving, side, &found->replies[side]);
    bool gains = gain.value > tolerance / 2 && gain.low > 0;
    solving->stuck[side] = gains && !is_known(found, side, &found->replies[side]);
    return is_new && gains;
}

static void find_for_one_side(Search *search, int side, double tolerance, Equilibrium *found) {
    Plan reply = find_reply(search, found->strategies, side, tolerance, true);
    found->replies[side] = without_idle_changes(search, found->strategies, side, reply, tolerance);
    found->strategies[side] = pure_strategy(&found->replies[side]);
    found->settled = true;
}

// Plans from another scenario are kept if they can be played in this one.
static void begin(Solving *solving) {
    Equilibrium *found = solving->found;
    int earlier[2];
    for (int side = 0; side < 2; side++) {
        earlier[side] = found->plan_counts[side];
        found->replies[side] = found->plans[side][0] =
            standing_plan(&solving->search->tactics[side]);
        found->strategies[side] = pure_strategy(found->plans[side]);
        found->plan_counts[side] = 1;
    }
    found->stuck = false;
    memset(found->met, 0, sizeof found->met);
    for (int side = 0; side < 2; side++)
        for (int i = 1; i < earlier[side]; i++)
            add_plan(solving, side, &found->plans[side][i]);
}

void find_equilibrium(Search *search, double tolerance, double target, Equilibrium *found) {
    Solving solving = {.search = search, .found = found};
    begin(&solving);
    bool fresh = found->plan_counts[0] + found->plan_counts[1] == 2;
    if (isnan(target) && (search->tactics[0].count == 0 || search->tactics[1].count == 0)) {
        find_for_one_side(search, search->tactics[0].count == 0, tolerance, found);
        return;
    }
    uint64_t most_games = search->games + BUDGET * games_to_show(search, tolerance);
    double now = fmax(tolerance, ROUGH_TOLERANCE);
    found->settled = false;
    solve(&solving, now);
    for (int turn = 0, calm = 0; turn < 2 * MOST_ROUNDS && search->games < most_games &&
                                 !found->settled && !runner_stopped(search->runner);
         turn++) {
        int side = turn % 2;
        bool widely = turn < 2 && fresh;
        bool gained = search->tactics[side].count > 0 && add_reply(&solving, side, now, widely);
        solve(&solving, now);
        calm = gained ? 0 : calm + 1;
        double needed = isnan(target)
                            ? tolerance
                            : fmax(tolerance, fabs(found->score - target) / FAR_FROM_TARGET);
        found->settled = calm >= 2 && now <= needed;
        if (calm >= 2 && !found->settled) {
            now = needed;
            calm = 0;
            solve(&solving, now);
        }
    }
    found->stuck = found->settled && (solving.stuck[0] || solving.stuck[1]);
    found->settled &= !found->stuck;
}
