# make             builds build/muster
# make test        runs the tests of the C (test-c), the command line (test-cli) and the pictures
#                  (test-python); test-install tries each way of installing
# make test-stand-ins  proves that each test of the program fails if `true` or `false` replaces it
# make test-lua    holds each game in C to its Lua at length; GAME=name keeps to one
# make install     copies muster into DESTDIR and PREFIX (/usr/local); uninstall removes it
# make dist        packs the source, and `make deb` a Debian package, in build/
# make web         builds build/muster.html, the same program as one page; scripts/web installs its tools
# make bench       measures the games against plain C, and against BEFORE=an/earlier/muster
# make results     rewrites results/ and the docs' examples
# make replays     records tests/replays/ afresh, after a deliberate change to a game
# make clean
#
# BUILD=folder keeps another build apart, and V=1 shows each command. CC, CFLAGS, CPPFLAGS, LDFLAGS
# and LDLIBS are honoured. OPENMP=0 builds for one thread, and OPENMP=1 refuses to.
# MPI=1 builds for many machines; `make MPI=1 test-mpi` tries that on this one.
# No package is installed here: scripts/quickstart and scripts/test do that.

BUILD ?= build
PKG_CONFIG ?= pkg-config

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all test test-programs test-c test-cli test-python test-install test-mpi test-locale \
    test-stand-ins test-lua bench results check-results replays clean compile-flags FORCE

all: $(BUILD)/muster

find = $(sort $(shell find $1 -name '$2' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
quote = '$(subst ','\'',$1)'
show = $(if $V,,@printf '  %-5s %s\n' $1 $(call quote,$2);)

SOURCES := $(filter-out src/main.c,$(call find,src,*.c))
LUA_SOURCES := $(call find,src,*.lua)
TEST_SOURCES := $(call find,tests,test_*.c)
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES),$(call find,tests/support tests/games,*.c))
BATS_FILES := $(filter-out tests/install/% tests/mpi/%,$(call find,tests,*.bats))
PYTHON_TESTS := $(call find,tests,test_*.py)
BENCH_SOURCES := $(wildcard tests/bench/*.c)
HOOKS := $(sort $(wildcard tests/games/*/hooks.c))

# Each game's play.c is compiled again for each CPU path: see src/rules/play.h. A flag that is added
# to a path needs its check in src/base/simd/cpu.c.
WHOLE_CC := $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
X86_64 := $(filter 2,$(shell $(WHOLE_CC) -dM -E - </dev/null 2>/dev/null | \
    grep -cwE '__x86_64__|__SSE2__'))
PATHS := portable $(if $(X86_64),avx2 avx512)
FOR_avx2 := -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt
FOR_avx512 := $(FOR_avx2) -mavx512f -mavx512vl -mavx512bw -mavx512dq $(AVX512_CFLAGS)
paths_of = $(if $(shell grep -l PLAYED_WITHOUT_VECTORS_BY $1ruleset.c),portable,$(PATHS))
BATCH_OBJECTS := $(foreach game,$(dir $(wildcard src/games/*/play.c)), \
    $(foreach path,$(call paths_of,$(game)),$(BUILD)/obj/$(game)play.$(path).o))

GENERATED_OBJECTS := $(patsubst %,$(BUILD)/generated/%.o,scenarios lua fingerprint)
OBJECTS := $(BATCH_OBJECTS) $(call objects,$(SOURCES)) $(GENERATED_OBJECTS)
SUPPORT_OBJECTS := $(call objects,$(SUPPORT_SOURCES)) $(BUILD)/generated/hooks.o
BENCH_OBJECTS := $(call objects,$(BENCH_SOURCES)) \
    $(patsubst %.c,$(BUILD)/native/%.o,$(wildcard tests/games/*/plain*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))

# Flags

package = $(shell $(PKG_CONFIG) $1 2>/dev/null)
CJSON_CFLAGS := $(patsubst -I%,-isystem %,$(call package,--cflags libcjson))
CJSON_LIBS := $(call package,--libs libcjson)
# Debian, Homebrew and Fedora each have their own name for it.
LUA_PACKAGE ?= $(firstword $(foreach name,lua5.4 lua-5.4 lua54 lua, \
    $(if $(filter 5.4%,$(call package,--modversion $(name))),$(name))) lua5.4)
LUA_CFLAGS := $(patsubst -I%,-isystem %,$(call package,--cflags $(LUA_PACKAGE)))
LUA_LIBS := $(call package,--libs $(LUA_PACKAGE))
CMOCKA_CFLAGS := $(patsubst -I%,-isystem %,$(call package,--cflags cmocka))
CMOCKA_LIBS := $(call package,--libs cmocka)

ICONV_LIBS := $(shell CC=$(call quote,$(WHOLE_CC)) sh scripts/lib/iconv-flags.sh)

ifneq ($(OPENMP),0)
OPENMP_FOUND := $(shell CC=$(call quote,$(WHOLE_CC)) sh scripts/lib/openmp-flags.sh)
OPENMP_CFLAGS := $(shell echo $(call quote,$(OPENMP_FOUND)) | sed 's/ -- .*//')
OPENMP_LIBS := $(shell echo $(call quote,$(OPENMP_FOUND)) | sed 's/.* -- //')
OPENMP_LACK := $(if $(OPENMP_FOUND),,$(if $(filter 1,$(OPENMP)),no-openmp,one-thread))
endif

# Only one file knows of MPI, so switching it on or off rebuilds no other.
MPI_PACKAGE ?= mpi-c
MPI_OBJECT := $(BUILD)/obj/src/batch/cluster.o
ifeq ($(MPI),1)
MPI_CFLAGS ?= $(patsubst -I%,-isystem %,$(call package,--cflags $(MPI_PACKAGE)))
MPI_LIBS ?= $(call package,--libs $(MPI_PACKAGE))
WITH_MPI := -DMUSTER_MPI $(MPI_CFLAGS)
LINK_MPI := $(MPI_LIBS)
MPI_LACK := $(if $(MPI_LIBS)$(findstring mpicc,$(CC)),,echo 'MPI was not found. On Debian or Ubuntu: \
    sudo apt-get install libopenmpi-dev openmpi-bin. Elsewhere, try CC=mpicc.' >&2; exit 1;)
endif

# Fused multiply-adds would let one machine print a different last digit from another.
LANGUAGE := -std=c11 -D_GNU_SOURCE -Isrc $(CJSON_CFLAGS) $(LUA_CFLAGS) -O3 -ffp-contract=off \
    $(OPENMP_CFLAGS) $(if $(X86_64),-DWIDE_PATHS)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wpedantic
FOR_TESTS := -Itests $(CMOCKA_CFLAGS)
COMPILE := $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK := $(CC) $(CFLAGS) $(LDFLAGS)
LIBRARIES := $(CJSON_LIBS) $(LUA_LIBS) $(OPENMP_LIBS) $(ICONV_LIBS) -lm $(LDLIBS)

compile-flags: # for clang-tidy and editors
	@echo $(LANGUAGE) $(WARNINGS) $(FOR_TESTS) $(WITH_MPI)

# Each stamp changes only when its text does, so that new flags and lost files are noticed.
stamp = @mkdir -p $(@D); echo $(call quote,$1) | cmp -s - $@ || { $2 echo $(call quote,$1) >$@; }
require = CC=$(call quote,$(WHOLE_CC)) PKG_CONFIG=$(call quote,$(PKG_CONFIG)) \
    LUA_PACKAGE=$(call quote,$(LUA_PACKAGE)) sh scripts/lib/require.sh $1 &&

$(BUILD)/stamps/flags: FORCE
	$(call stamp,$(COMPILE) $(LINK) $(LIBRARIES),$(call require,compiler cjson lua $(OPENMP_LACK)))
$(BUILD)/stamps/test-flags: $(BUILD)/stamps/flags FORCE
	$(call stamp,$(COMPILE) $(FOR_TESTS) $(CMOCKA_LIBS),$(call require,cmocka))
$(BUILD)/stamps/mpi: FORCE
	$(call stamp,$(WITH_MPI) $(LINK_MPI),$(MPI_LACK))
$(BUILD)/stamps/sources: FORCE
	$(call stamp,$(SOURCES) $(LUA_SOURCES))
$(BUILD)/stamps/scenarios: FORCE # by content, since make cannot name a file that has a space
	$(call stamp,$(shell cksum scenarios/*.json 2>/dev/null))
$(BUILD)/stamps/support: FORCE
	$(call stamp,$(SUPPORT_SOURCES))

# The program

define compile
@mkdir -p $(@D)
$(call show,CC,$<) $(COMPILE) $1 -MMD -MP -c $< -o $@
endef

define link
@mkdir -p $(@D)
$(call show,LINK,$@) $(LINK) $^ $1 $(LIBRARIES) $(LINK_MPI) -o $@
endef

# Appending, unlike replacing, keeps both of two files that share a name.
archive = $(call show,AR,$@) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/obj/src/%.o: src/%.c $(BUILD)/stamps/flags
	$(call compile)

# A game in Lua makes thousands of calls into Lua's shared library, and each saves a jump.
$(BUILD)/obj/src/lua/%.o: src/lua/%.c $(BUILD)/stamps/flags
	$(call compile,-fno-plt)

define batch_rule
$(BUILD)/obj/src/%.$1.o: src/%.c $(BUILD)/stamps/flags
	$$(call compile,-DBATCH_PATH=$1 $(FOR_$1))
endef
$(foreach path,$(PATHS),$(eval $(call batch_rule,$(path))))

$(MPI_OBJECT): src/batch/cluster.c $(BUILD)/stamps/flags $(BUILD)/stamps/mpi
	$(call compile,$(WITH_MPI))

$(BUILD)/generated/scenarios.c: scripts/lib/embed.sh $(BUILD)/stamps/scenarios
	@mkdir -p $(@D)
	$(call show,EMBED,scenarios/) sh $< embedded_scenarios scenarios json >$@

$(BUILD)/generated/lua.c: scripts/lib/embed.sh $(LUA_SOURCES) $(BUILD)/stamps/sources
	@mkdir -p $(@D)
	$(call show,EMBED,src/) sh $< embedded_lua src lua >$@

FINGERPRINT = $(shell cat $(call find,src,*.[ch]) $(LUA_SOURCES) | cksum)

$(BUILD)/generated/fingerprint.c: FORCE
	$(call stamp,const char source_fingerprint[] = "$(FINGERPRINT)";)

$(GENERATED_OBJECTS): %.o: %.c $(BUILD)/stamps/flags
	$(call compile)

$(BUILD)/libmuster.a: $(OBJECTS) $(BUILD)/stamps/sources
	$(archive)

$(BUILD)/muster: $(BUILD)/obj/src/main.o $(BUILD)/libmuster.a
	$(call link)

# The tests

# TEST_CFLAGS=-O0 saves much time in compiling the tests themselves, and leaves the games fast.
$(BUILD)/obj/tests/%.o: tests/%.c $(BUILD)/stamps/test-flags
	$(call compile,$(FOR_TESTS) $(if $(filter $<,$(TEST_SOURCES)),$(TEST_CFLAGS)))

$(BUILD)/generated/hooks.c: scripts/lib/list-hooks.sh $(HOOKS) $(BUILD)/stamps/support
	@mkdir -p $(@D)
	$(call show,LIST,tests/games/) sh $< $(HOOKS) >$@

$(BUILD)/generated/hooks.o: $(BUILD)/generated/hooks.c $(BUILD)/stamps/test-flags
	$(call compile,$(FOR_TESTS))

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS) $(BUILD)/stamps/support
	$(archive)

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libsupport.a $(BUILD)/libmuster.a
	$(call link,$(CMOCKA_LIBS))

# A locale with a decimal comma, compiled here so that the system is left alone.
LOCALES := $(BUILD)/locales
COMMA_LOCALE := de_DE.UTF-8

.SECONDARY: $(LOCALES)/$(COMMA_LOCALE)/LC_NUMERIC
$(LOCALES)/$(COMMA_LOCALE)/LC_NUMERIC:
	@$(call require,locales) mkdir -p $(LOCALES)
	$(call show,LANG,$(COMMA_LOCALE)) localedef -i de_DE -f UTF-8 $(@D)

test-locale: $(LOCALES)/$(COMMA_LOCALE)/LC_NUMERIC

test: test-c test-cli test-python

test-programs: $(TEST_PROGRAMS)

# The longest is run a game at a time, so that it is not left running alone.
AGAINST_LUA := tests/rules/test_against_lua
GAME_NAMES := $(patsubst src/games/%/play.c,%,$(wildcard src/games/*/play.c))
test-c: $(addprefix run/,$(filter-out $(AGAINST_LUA),$(TEST_SOURCES:.c=)) $(GAME_NAMES:%=$(AGAINST_LUA)-%))

test-cli: $(addprefix run/,$(BATS_FILES))

test-python: $(addprefix run/,$(PYTHON_TESTS))

test-install: $(addprefix run/,$(call find,tests/install,*.bats))

test-mpi: $(addprefix run/,$(call find,tests/mpi,*.bats))

test-stand-ins: $(addprefix stand-ins/,$(call find,tests/cli tests/released,*.bats))

test-lua: $(addprefix against-lua/,$(or $(GAME),$(GAME_NAMES)))

against-lua/%: $(BUILD)/$(AGAINST_LUA) FORCE
	@GAME=$* WHOLE=1 $<

# One file of tests, as in `make run/tests/dice/test_rng` or `make run/tests/cli/run.bats`.
run_tests = MUSTER=$(call quote,$(abspath $(BUILD)/muster)) \
    sh scripts/lib/run-tests.sh $(@:run/%=%) $(BUILD)/$(@:run/%=%).log

run/%: $(BUILD)/% FORCE
	@$(run_tests) $<

run/$(AGAINST_LUA)-%: $(BUILD)/$(AGAINST_LUA) FORCE
	@GAME=$* $(run_tests) $<

for_bats = $(call require,bats) COMMA_LOCALE=$(COMMA_LOCALE) \
    COMMA_LOCPATH=$(call quote,$(abspath $(LOCALES)))

run/%.bats: %.bats $(BUILD)/muster test-locale FORCE
	@$(for_bats) $(run_tests) bats --tap $<

stand-ins/%.bats: %.bats test-locale FORCE
	@$(for_bats) sh scripts/lib/prove-tests-fail.sh $<

run/%.py: %.py $(BUILD)/muster FORCE
	@python=$$(sh scripts/lib/find-python.sh matplotlib jinja2) && \
	    $(run_tests) "$$python" -B -m unittest discover -v -s $(<D) -p $(<F)

# For scripts/fuzz, which chooses the compiler and its flags.
$(BUILD)/fuzzer: $(BUILD)/obj/tests/fuzz/fuzz.o $(BUILD)/libsupport.a $(BUILD)/libmuster.a
	$(call link,-fsanitize=fuzzer $(CMOCKA_LIBS))

# The benchmark gives the plain games every advantage that a compiler can.

$(BUILD)/native/%.o: %.c $(BUILD)/stamps/test-flags
	$(call compile,$(FOR_TESTS) -march=native)

$(BUILD)/bench: $(BENCH_OBJECTS) $(BUILD)/libsupport.a $(BUILD)/libmuster.a
	$(call link,$(CMOCKA_LIBS))

bench: $(BUILD)/bench $(BUILD)/muster
	@$(BUILD)/bench $(BUILD)/muster $(BEFORE)
	@test ! -e $(BUILD)/muster.html || $(MAKE) --silent bench-web

results: $(BUILD)/muster
	@export MUSTER=$< && scripts/results && scripts/fill-docs

check-results: $(BUILD)/muster
	@export MUSTER=$< && scripts/results --check && scripts/fill-docs --check

replays: $(BUILD)/muster
	@MUSTER=$< scripts/record-replays

include packaging/packaging.mk
include src/web/web.mk

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(OBJECTS) $(SUPPORT_OBJECTS) $(BENCH_OBJECTS) \
    $(call objects,src/main.c tests/fuzz/fuzz.c $(TEST_SOURCES)))
