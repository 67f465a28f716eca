// Lua allocates its state, seeds it, and allocates again before it hashes anything: that second
// call is the moment to overwrite the seed. Its place is found by beginning two states in the same
// memory, and seeing which word differs.
#include "lua/sandbox/seed.h"

#include "base/common.h"

#include <string.h>

enum { STATE_WORDS = 1024, LEAST_STATE_SIZE = 128 * sizeof(void *) };

typedef struct {
    lua_Alloc allocator; // NULL for a trial, which is refused all but the state itself
    void *owner;
    int calls, seed_at;
    unsigned *state;
    _Alignas(max_align_t) unsigned trial[STATE_WORDS];
    unsigned seeded[STATE_WORDS];
} Beginning;

static void *allocate_first(void *owner, void *old, size_t old_size, size_t size) {
    Beginning *beginning = owner;
    int call = beginning->calls++;
    if (!beginning->allocator) {
        if (call == 1)
            memcpy(beginning->seeded, beginning->trial, sizeof beginning->trial);
        return call == 0 && size <= sizeof beginning->trial ? beginning->trial : NULL;
    }
    if (call == 1 && beginning->seed_at >= 0)
        beginning->state[beginning->seed_at] = 0;
    void *piece = beginning->allocator(beginning->owner, old, old_size, size);
    if (call == 0)
        beginning->state = piece;
    return piece;
}

// The seed takes in an address on the stack, so each depth gives another.
static NOINLINE void try_at_depth(Beginning *beginning, int depth) {
    volatile int calls = 0;
    memset(beginning->trial, 0, sizeof beginning->trial);
    beginning->calls = calls;
    if (depth > 0)
        try_at_depth(beginning, depth - 1);
    else
        lua_newstate(allocate_first, beginning);
    calls = beginning->calls; // so that this is no tail call
}

// The seed is among the state's globals, which begin with the allocator and its owner. Returns -1
// for a Lua that was built with one seed.
static int find_seed(Beginning *beginning) {
    unsigned first[STATE_WORDS];
    try_at_depth(beginning, 0);
    memcpy(first, beginning->seeded, sizeof first);
    try_at_depth(beginning, 1);
    const unsigned *globals = memmem(first, sizeof first, &beginning, sizeof(void *));
    for (int word = globals ? (int)(globals - first) : STATE_WORDS; word < STATE_WORDS; word++)
        if (first[word] != beginning->seeded[word])
            return word;
    return -1;
}

lua_State *new_state_with_fixed_seed(lua_Alloc allocator, void *owner) {
    Beginning beginning = {0};
    beginning.seed_at = find_seed(&beginning);
    beginning.allocator = allocator;
    beginning.owner = owner;
    beginning.calls = 0;
    lua_State *L = lua_newstate(allocate_first, &beginning);
    lua_setallocf(L, allocator, owner);
    return L;
}

// The globals, which follow the main thread, list the names of the metamethods. A long string takes
// the place of this one: Lua looks a name up by its address, among short strings only.
void disable_weak_tables(lua_State *L) {
    lua_pushliteral(L, "__gc");
    lua_pushliteral(L, "__mode");
    lua_pushliteral(L, "the name of no metamethod, since it is far too long to be one");
    const void *names[] = {lua_topointer(L, -3), lua_topointer(L, -2)};
    const void *stand_in = lua_topointer(L, -1);
    char *found = memmem(L, LEAST_STATE_SIZE, names, sizeof names);
    if (found)
        memcpy(found + sizeof *names, &stand_in, sizeof stand_in);
    lua_pushboolean(L, true);
    lua_rawset(L, LUA_REGISTRYINDEX);
    lua_pop(L, 2);
}
