# `make web`: the program compiled to WebAssembly, and the page around it. Nothing else needs these.

.PHONY: web web-lint test-web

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

WASM_OBJECTS := $(patsubst %.c,$(WEB)/obj/%.o,src/main.c $(SOURCES)) \
    $(patsubst %.c,$(WEB)/obj/%.portable.o,$(wildcard src/games/*/play.c)) \
    $(patsubst $(BUILD)/%,$(WEB)/%,$(GENERATED_OBJECTS)) $(WEB)/cjson.o $(WEB)/lua.o

$(WEB)/flags: FORCE
	$(call stamp,$(WASM_COMPILE) $(WASM_LINK),{ command -v emcc && command -v npm && \
	    test -d $(WEB_LIBRARIES); } >/dev/null || \
	    { echo 'The page needs emscripten and more: scripts/web installs them.' >&2; exit 1; };)

define compile_wasm
@mkdir -p $(@D)
$(call show,EMCC,$<) $(WASM_COMPILE) $1 -MMD -MP -c $< -o $@
endef

$(WEB)/obj/%.o: %.c $(WEB)/flags
	$(call compile_wasm)

# Vectors make three of the games three to five times as fast.
$(WEB)/obj/%.portable.o: %.c $(WEB)/flags
	$(call compile_wasm,-O3 -msimd128 -DBATCH_PATH=portable)

$(WEB)/generated/%.o: $(BUILD)/generated/%.c $(WEB)/flags
	$(call compile_wasm)

$(WEB)/cjson.o: $(WEB)/flags
	$(call show,EMCC,cJSON) $(EMCC) $(WASM_FLAGS) -c $(WEB_LIBRARIES)/cjson/cJSON.c -o $@

# All but its two programs, as one unit.
$(WEB)/lua.o: $(WEB)/flags
	$(call show,EMCC,Lua) { printf '#define %s\n' LUA_CORE LUA_LIB LUA_COMPAT_5_3; \
	    ls $(WEB_LIBRARIES)/lua/*.c | grep -v '/luac\{0,1\}\.c$$' | sed 's/.*/#include "&"/'; } | \
	    $(EMCC) $(WASM_FLAGS) -I. -x c -c - -o $@

$(WEB)/engine.js: $(WASM_OBJECTS) $(BUILD)/stamps/sources
	$(call show,LINK,$@) $(WASM_LINK) $(WASM_OBJECTS) -o $@

node_modules: package-lock.json | $(WEB)/flags
	$(call show,NPM,$@) npm ci --silent --ignore-scripts && touch $@

WEB_SOURCES := $(call find,src/web examples,*.*)

$(BUILD)/muster.html: $(WEB)/engine.js node_modules $(WEB_SOURCES)
	$(call show,PAGE,$@) node src/web/bundle.mjs $(WEB) $(WEB_LIBRARIES) $@

web: $(BUILD)/muster.html

web-lint: node_modules
	@npm run --silent lint

test-web: $(addprefix run/,$(call find,tests/web,*.test.mjs))

run/%.test.mjs: %.test.mjs $(BUILD)/muster $(BUILD)/muster.html FORCE
	@PAGE=$(call quote,$(abspath $(BUILD)/muster.html)) $(run_tests) node --test-reporter=tap $<

-include $(WASM_OBJECTS:.o=.d)
