# `make web`: the program compiled to WebAssembly, and the page around it. Nothing else needs these.

.PHONY: web web-lint test-web bench-web

WEB := $(BUILD)/web
# The sources of cJSON and Lua, which scripts/web puts here.
WEB_LIBRARIES ?= build/web-libraries

# Debian's emscripten looks for its own modules there.
EMCC := NODE_PATH=/usr/share/nodejs emcc
WASM_FLAGS := -O2 -ffp-contract=off -sSUPPORT_LONGJMP=wasm
WASM_COMPILE := $(EMCC) $(WASM_FLAGS) -std=c11 -D_GNU_SOURCE -Isrc -isystem $(WEB_LIBRARIES)/cjson \
    -isystem $(WEB_LIBRARIES) -isystem $(WEB_LIBRARIES)/lua $(WARNINGS) -Wno-shorten-64-to-32 $(WEB_CFLAGS)
WASM_LINK := $(EMCC) $(WASM_FLAGS) -sMODULARIZE -sEXPORT_NAME=createMuster -sENVIRONMENT=worker \
    -sEXIT_RUNTIME -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sDYNAMIC_EXECUTION=0 \
    -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV

# emcc takes longer to start than to compile a file, so each folder is one object.
WASM_FOLDERS := $(sort $(dir src/main.c $(SOURCES)))
WASM_OBJECTS := $(patsubst %,$(WEB)/obj/%all.o,$(WASM_FOLDERS)) \
    $(patsubst %.c,$(WEB)/obj/%.portable.o,$(wildcard src/games/*/play.c)) \
    $(WEB)/generated.o $(WEB)/cjson.o $(WEB)/lua.o
WASM_NEEDS := $(WEB)/flags $(BUILD)/stamps/sources $(call find,src,*.h)

$(WEB)/flags: FORCE
	$(call stamp,$(WASM_COMPILE) $(WASM_LINK),{ command -v emcc && command -v npm && \
	    test -d $(WEB_LIBRARIES); } >/dev/null || \
	    { echo 'The page needs emscripten and more: scripts/web installs them.' >&2; exit 1; };)

define compile_wasm
@mkdir -p $(@D)
$(call show,EMCC,$@) $(WASM_COMPILE) $1 $(filter %.c,$^) -o $@
endef

$(foreach folder,$(WASM_FOLDERS),$(eval $(WEB)/obj/$(folder)all.o: $(wildcard $(folder)*.c)))
$(WEB)/obj/%/all.o: $(WASM_NEEDS)
	$(call compile_wasm,-r)

# Vectors make three of the games three to five times as fast.
$(WEB)/obj/%.portable.o: %.c $(WASM_NEEDS)
	$(call compile_wasm,-c -O3 -msimd128 -DBATCH_PATH=portable)

$(WEB)/generated.o: $(GENERATED_OBJECTS:.o=.c) $(WASM_NEEDS)
	$(call compile_wasm,-r)

$(WEB)/cjson.o: $(WEB)/flags
	$(call show,EMCC,cJSON) $(EMCC) $(WASM_FLAGS) -c $(WEB_LIBRARIES)/cjson/cJSON.c -o $@

# All but its two programs, as one unit.
$(WEB)/lua.o: $(WEB)/flags
	$(call show,EMCC,Lua) { printf '#define %s\n' LUA_CORE LUA_LIB LUA_COMPAT_5_3; \
	    ls $(WEB_LIBRARIES)/lua/*.c | grep -v '/luac\{0,1\}\.c$$' | sed 's/.*/#include "&"/'; } | \
	    $(EMCC) $(WASM_FLAGS) -I. -x c -c - -o $@

$(WEB)/engine.js: $(WASM_OBJECTS)
	$(call show,LINK,$@) $(WASM_LINK) $(WASM_OBJECTS) -o $@

node_modules: package-lock.json | $(WEB)/flags
	$(call show,NPM,$@) npm ci --silent --ignore-scripts && touch $@

WEB_SOURCES := $(call find,src/web examples,*.*)

$(BUILD)/muster.html: $(WEB)/engine.js node_modules $(WEB_SOURCES)
	$(call show,PAGE,$@) node src/web/bundle.mjs $(WEB) $(WEB_LIBRARIES) $@

web: $(BUILD)/muster.html

web-lint: node_modules
	@npm run --silent lint

bench-web: $(BUILD)/muster $(WEB)/engine.js
	@MUSTER=$(call quote,$(abspath $<)) PAGE=$(BUILD)/muster.html node tests/web/bench.mjs

test-web: $(addprefix run/,$(call find,tests/web,*.test.mjs))

run/%.test.mjs: %.test.mjs $(BUILD)/muster $(BUILD)/muster.html FORCE
	@PAGE=$(call quote,$(abspath $(BUILD)/muster.html)) $(run_tests) node --test-reporter=tap $<
