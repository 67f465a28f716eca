#include "batch/cluster.h"

#include "batch/threads.h"

#ifndef MUSTER_MPI

bool cluster_start(void) {
    return true;
}

void cluster_end(void) {
}

int cluster_ranks(void) {
    return 1;
}

bool cluster_launched(void) {
    return false;
}

int cluster_choose_threads(int asked) {
    return asked ? asked : default_threads(1, 1);
}

void cluster_round(Team *team, Job *const *jobs, int count) {
    team_play(team, jobs, count, ROUND_SECONDS);
}

#else

#include "base/clock.h"
#include "lua/rules_file.h"
#include "rules/derived.h"

#include <math.h>
#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each rank is given what it should finish in a round, and gives up after twice as long. A job's
// games must have no gap, so whatever follows an unfinished share is thrown away and played again.
#define TIME_LIMIT (2 * ROUND_SECONDS)

enum { FIRST_CAPACITY = 64, FASTEST_GROWTH = 8 };

// A stretch of one job's games, for one rank.
typedef struct {
    Job *job;
    int rank;
    uint64_t after, last;
} Share;

static struct {
    int ranks, local_ranks; // in all, and on this machine
    int core_sharers;       // those that may run on any of this rank's cores, itself included
    int threads_asked;
    double *capacities;     // the games that each rank plays in a round
    RulesFiles rules_files; // those that orders have brought
} cluster = {.ranks = 1, .local_ranks = 1, .core_sharers = 1};

static void give_up(const char *reason) {
    fprintf(stderr, "muster: %s.\n", reason);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void send_to(int rank, Text *message) {
    MPI_Send(text_string(message), (int)message->length, MPI_BYTE, rank, 0, MPI_COMM_WORLD);
    text_free(message);
}

// MPI would spin while it waited, and take a core from a rank that is playing.
static Text receive_from(int rank) {
    MPI_Status status;
    for (int arrived = 0; MPI_Iprobe(rank, 0, MPI_COMM_WORLD, &arrived, &status), !arrived;)
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Text message = {allocate((size_t)size + 1, 1), (size_t)size, (size_t)size + 1};
    MPI_Recv(message.bytes, size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
}

static void pack_name(Text *message, const char *name) {
    pack_block(message, name, strlen(name) + 1);
}

static const char *unpack_name(Unpacker *message) {
    Unpacker block = unpack_block(message);
    return unpacker_left(&block) > 0 && block.end[-1] == '\0' ? (const char *)block.at : "";
}

static void pack_rules(Text *message, const RuleSet *rules) {
    pack_name(message, rules->name);
    pack_name(message, rules->is_users ? rules->file->text : "");
}

static const RuleSet *unpack_rules(Unpacker *message) {
    const char *name = unpack_name(message), *text = unpack_name(message);
    if (!*text)
        return find_builtin_rule_set(name);
    Faults faults = {0};
    const Source source = {(char *)name, (char *)text, strlen(text)};
    const RuleSet *rules = rules_file_read(&cluster.rules_files, name, &source, &faults);
    fputs(text_string(&faults.text), stderr);
    text_free(&faults.text);
    return rules;
}

// The links have already given the values, so only the counts need travel.
static void pack_counts(Text *message, const RuleSet *rules) {
    pack_number(message, (uint64_t)rules->count_count);
    FOR_EACH (count, rules->counts, rules->count_count) {
        pack_name(message, count->name);
        pack_block(message, count->clauses, (size_t)count->clause_count * sizeof(Clause));
    }
}

static const RuleSet *unpack_counts(Unpacker *message, const RuleSet *rules, Arena *memory) {
    int total = (int)unpack_number(message);
    if (!rules || total == 0)
        return rules;
    GameCount *counts = arena_allocate(memory, (size_t)total, sizeof *counts);
    FOR_EACH (count, counts, total) {
        const char *name = unpack_name(message);
        Unpacker block = unpack_block(message);
        size_t size = unpacker_left(&block);
        *count = (GameCount){name, "", memcpy(arena_allocate(memory, size, 1), block.at, size),
                             (int)(size / sizeof(Clause))};
    }
    return rules_with_counts(memory, rules, counts, total);
}

static Text order_for(int rank, const Share *shares, size_t count) {
    Text order = {0};
    pack_name(&order, source_fingerprint);
    pack_number(&order, (uint64_t)cluster.threads_asked);
    FOR_EACH (share, shares, count) {
        if (share->rank != rank)
            continue;
        pack_number(&order, share->job->seed);
        pack_number(&order, share->after);
        pack_number(&order, share->last);
        pack_number(&order, (uint64_t)share->job->variant_count);
        int share_count = share->job->share_count;
        pack_block(&order, share_count > 1 ? share->job->shares : &(double){1},
                   (size_t)share_count * sizeof(double));
        FOR_EACH (settings, share->job->variants, share->job->variant_count * share_count) {
            pack_rules(&order, settings->rules);
            pack_counts(&order, settings->rules);
            pack_block(&order, settings->values, settings->rules->params_size);
        }
        pack_watch(&order, share->job->courses.watch);
    }
    return order;
}

static Job *unpack_job(Unpacker *order, Arena *memory) {
    uint64_t seed = unpack_number(order), after = unpack_number(order), last = unpack_number(order);
    int variant_count = (int)unpack_number(order);
    Unpacker packed = unpack_block(order);
    double *shares = memcpy(arena_allocate(memory, unpacker_left(&packed), 1), packed.at,
                            unpacker_left(&packed));
    int share_count = (int)(unpacker_left(&packed) / sizeof *shares),
        count = variant_count * share_count;
    Settings *variants = arena_allocate(memory, (size_t)count, sizeof *variants);
    FOR_EACH (settings, variants, count) {
        settings->rules = unpack_counts(order, unpack_rules(order), memory);
        Unpacker values = unpack_block(order);
        if (!settings->rules || unpacker_left(&values) != settings->rules->params_size)
            give_up("the ranks are not all the same build");
        settings->values = memcpy(arena_allocate(memory, unpacker_left(&values), 1), values.at,
                                  unpacker_left(&values));
    }
    Job *job = arena_allocate(memory, 1, sizeof *job);
    *job = job_new(variants, variant_count, seed, last);
    job->shares = shares;
    job->share_count = share_count;
    job->played = after;
    job_follow(job, unpack_watch(order, memory));
    return job;
}

// Plays an order, on rank 0 as on the others, and returns the time taken and each share's tallies.
// The others make their team when they learn how many threads were asked for.
static Text carry_out(Team **team, Text *message) {
    Unpacker order = unpacker_of(message->bytes, message->length);
    if (strcmp(unpack_name(&order), source_fingerprint) != 0)
        give_up("the ranks are not all built from the same source");
    int threads = (int)unpack_number(&order), count = 0;
    if (!*team)
        *team = team_new(cluster_choose_threads(threads), NULL);
    SCOPED(arena_free) Arena memory = {0};
    Job **jobs = NULL;
    for (; unpacker_left(&order) > 0; count++) {
        jobs = grow_by_one(jobs, (size_t)count, sizeof(Job *));
        jobs[count] = unpack_job(&order, &memory);
    }
    double start = seconds_now();
    if (count > 0)
        team_play(*team, jobs, count, TIME_LIMIT);

    Text reply = {0};
    pack_number(&reply, (uint64_t)((seconds_now() - start) * 1e6));
    for (int i = 0; i < count; i++) {
        SCOPED_TEXT tallies = job_pack(jobs[i]);
        pack_number(&reply, tally_games(jobs[i]->tallies));
        pack_block(&reply, tallies.bytes, tallies.length);
        pack_block(&reply, jobs[i]->bad_game ? (void *)jobs[i]->bad_game : "",
                   jobs[i]->bad_game ? sizeof(BadGame) : 0);
        job_free(jobs[i]);
    }
    free(jobs);
    text_free(message);
    return reply;
}

// A launcher passes an interrupt to every rank. These leave it to rank 0, which has results to
// save.
static void serve(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    Team *team = NULL;
    SCOPED_TEXT order = receive_from(0);
    for (; order.length > 0; order = receive_from(0)) {
        Text reply = carry_out(&team, &order);
        send_to(0, &reply);
    }
    if (team)
        team_free(team);
    rules_files_free(&cluster.rules_files);
}

// The jobs' games in order, dealt to the ranks in order, each in proportion to its capacity.
static Share *deal(Job *const *jobs, int count, size_t *share_count) {
    double work = 0, capacity = 0;
    for (int i = 0; i < count; i++)
        work += (double)(jobs[i]->goal - jobs[i]->played) * jobs[i]->variant_count;
    for (int rank = 0; rank < cluster.ranks; rank++)
        capacity += cluster.capacities[rank];
    Share *shares = allocate((size_t)count + (size_t)cluster.ranks, sizeof *shares);
    int next = 0;
    uint64_t after = jobs[0]->played;
    for (int rank = 0; rank < cluster.ranks; rank++) {
        for (double room = cluster.capacities[rank] * fmin(work / capacity, 1);
             room > 0 && next < count;) {
            Job *job = jobs[next];
            uint64_t games =
                least_u64(job->goal - after, (uint64_t)ceil(room / job->variant_count));
            if (games > 0)
                shares[(*share_count)++] = (Share){job, rank, after, after + games};
            room -= (double)games * job->variant_count;
            after += games;
            if (after == job->goal && ++next < count)
                after = jobs[next]->played;
        }
    }
    return shares;
}

static void take_reply(int rank, Text *message, const Share *shares, size_t count) {
    Unpacker reply = unpacker_of(message->bytes, message->length);
    double seconds = (double)(unpack_number(&reply) + 1) / 1e6, played = 0;
    FOR_EACH (share, shares, count) {
        if (share->rank != rank)
            continue;
        played += (double)unpack_number(&reply) * share->job->variant_count;
        Unpacker tallies = unpack_block(&reply), mistake = unpack_block(&reply);
        if (share->after != share->job->played || share->job->bad_game)
            continue;
        BadGame bad;
        if (unpacker_left(&mistake) == sizeof bad)
            job_note_bad_game(share->job, memcpy(&bad, mistake.at, sizeof bad));
        else if (!job_unpack(&tallies, share->job, share->last))
            give_up("a rank sent tallies that make no sense");
    }
    text_free(message);
    double *capacity = &cluster.capacities[rank];
    double pace = fmax(played * fmin(ROUND_SECONDS / seconds, FASTEST_GROWTH), 1);
    *capacity = seconds > ROUND_SECONDS ? pace : fmax(*capacity, pace);
}

void cluster_round(Team *team, Job *const *jobs, int count) {
    if (cluster.ranks == 1 || jobs[0]->log) { // a log of games is as slow as rank 0 writes it
        team_play(team, jobs, count, ROUND_SECONDS);
        return;
    }
    size_t share_count = 0;
    Share *shares = deal(jobs, count, &share_count);
    for (int rank = 1; rank < cluster.ranks; rank++) {
        Text order = order_for(rank, shares, share_count);
        send_to(rank, &order);
    }
    Text own_order = order_for(0, shares, share_count);
    for (int rank = 0; rank < cluster.ranks; rank++) {
        Text reply = rank == 0 ? carry_out(&team, &own_order) : receive_from(rank);
        take_reply(rank, &reply, shares, share_count);
    }
    free(shares);
}

// Starting MPI takes a good part of a second, so it is left alone unless a launcher was used.
static bool was_launched(void) {
    return !getenv("MUSTER_NO_MPI") &&
           (getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMI_RANK") || getenv("PMIX_RANK"));
}

// Ranks that are bound to cores of their own keep them all. Others divide what they have in common.
static int count_core_sharers(MPI_Comm machine) {
#ifdef CPU_COUNT
    cpu_set_t own;
    if (sched_getaffinity(0, sizeof own, &own) != 0)
        memset(&own, 0xFF, sizeof own);
    SCOPED(free_pointer) cpu_set_t *all = allocate((size_t)cluster.local_ranks, sizeof own);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, machine);
    int sharers = 0;
    FOR_EACH (cores, all, cluster.local_ranks) {
        CPU_AND(cores, cores, &own);
        sharers += CPU_COUNT(cores) > 0;
    }
    return sharers;
#else
    (void)machine;
    return cluster.local_ranks;
#endif
}

bool cluster_start(void) {
    if (!was_launched())
        return true;
    int provided = 0, rank = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    if (provided < MPI_THREAD_FUNNELED)
        give_up("this MPI cannot be used beside threads");
    setenv("MUSTER_NO_MPI", "1", 1); // for the muster that `plot` runs in its turn
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &cluster.local_ranks);
    cluster.core_sharers = count_core_sharers(machine);
    MPI_Comm_free(&machine);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster.ranks);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank > 0) {
        serve();
        MPI_Finalize();
        return false;
    }
    cluster.capacities = allocate((size_t)cluster.ranks, sizeof(double));
    for (int i = 0; i < cluster.ranks; i++)
        cluster.capacities[i] = FIRST_CAPACITY;
    return true;
}

void cluster_end(void) {
    if (!cluster_launched())
        return;
    for (int rank = 1; rank < cluster.ranks; rank++)
        send_to(rank, &(Text){0});
    free(cluster.capacities);
    rules_files_free(&cluster.rules_files);
    MPI_Finalize();
}

int cluster_ranks(void) {
    return cluster.ranks;
}

bool cluster_launched(void) {
    return cluster.capacities != NULL;
}

int cluster_choose_threads(int asked) {
    cluster.threads_asked = asked;
    return asked ? asked : default_threads(cluster.core_sharers, cluster.local_ranks);
}

#endif
