#!/usr/bin/env bats
# A stranger's rules file reaches nothing, remembers nothing, cannot hang, and gives everyone the
# same bytes. tests/lua tries each function of the library.
# shellcheck disable=SC2154 # `run` sets stderr

load common

# Writes game.lua, whose play() is $1, after $2 at the top of the file.
game() {
    printf '%s\n' 'rules { metrics = { { name = "mark" } } }' "${2:-}" 'function play(p)' "$1" \
        'return "draw" end' >game.lua
}

# A loop pays for its words even if it skips them, so this one spends the steps in little time.
ENDLESS="while true do if false then local _ = 0 $(printf '+ 1 %.0s' {1..500}) end end"

# The code $1 is stopped with the words $2, however it is sheltered, and at loading.
always_stopped() {
    local call
    for call in 'f()' 'pcall(f)' 'xpcall(f, f)' 'coroutine.resume(coroutine.create(f))'; do
        game "$call" "local function f() $1 end"
        refused run game.lua --games 1 --threads 1 -- "game.lua:" "$2"
    done
    game '' "local function f() $1 end pcall(f)"
    refused run game.lua --games 1 --threads 1 -- "game.lua:2" "$2"
}

@test "a rules file reaches no file, program, variable or clock, and loads no code" {
    local code
    for code in 'io.open("made", "w")' 'os.execute("touch made")' 'os.getenv("HOME")' 'os.time()' \
        'require("os")' 'dofile("game.lua")' 'loadfile("game.lua")' 'load("return 1")' \
        'package.loadlib("a", "b")' 'debug.getregistry()' 'collectgarbage("count")' 'warn("x")' \
        'string.dump(play)' 'local _ = ("").dump(play)'; do
        game "$code"
        refused run game.lua --games 1 -- "game.lua:4" "a rules file cannot"
    done
    [[ ! -e made ]]
}

@test "none of that lies hidden in a table or a metatable" {
    game 'local seen = {}
        local function visit(t)
            if type(t) ~= "table" or seen[t] then return end
            seen[t] = true
            for key, value in next, t do tell("key %s.", key) visit(value) end
            visit(getmetatable(t))
        end
        visit(_G) visit(p) visit(getmetatable(""))'
    run -0 muster replay game.lua
    holds "$output" "key gsub." "key __index." "key wrap."
    lacks "$output" "key "{io,os,open,execute,getenv,clock,load,require,package,debug,sethook}.
}

@test "nothing carries from one game to the next" {
    game 'total, upvalue = total + 1, upvalue + 1
        list[#list + 1] = true
        local strings = getmetatable("")
        strings.n, math.n, p.n = (strings.n or 0) + 1, (math.n or 0) + 1, (rawget(p, "n") or 0) + 1
        record("mark", total + upvalue + #list + #large + strings.n + math.n + p.n + counter())
        large[#large + 1], strings.__index = true, nil' \
        'total = 0 local upvalue, list, large = 0, {}, {("x"):rep(993):byte(1, -1)}
        local counter = coroutine.wrap(function() for i = 0, 9 do coroutine.yield(i) end end) counter()'
    muster run game.lua --games 500 --threads 2 --format json |
        json_is '[.. | objects | (.mark // select(.name == "mark")) | objects | .min, .max] == [1000, 1000]'
}

@test "odd keys give the same bytes in every process and on any threads" {
    game 'local t = {1, nil, nil, nil, nil, nil, nil, 8, [type] = 1, [d6] = 2, [play] = 3, [{}] = 4}
        t[type], t[play] = nil
        local keys = {{}, early, function() end, coroutine.create(d6), true, 0.5, "a", "b", hits,
            math.floor, ipairs({}), ("long"):rep(20), p}
        for i, key in ipairs(shuffle(keys)) do t[key] = i count("mark", #t) end
        local order = {}
        for key, value in pairs(t) do order[#order + 1] = {value % 3, tostring(key)} end
        table.sort(order, function(a, b) return a[1] < b[1] end)
        for i, entry in ipairs(order) do
            tell("%s", entry[2])
            count("mark", i * entry[2]:byte(-1))
        end
        tell(("%p %s"):format(t, next(t, true)))' 'local early = {}'
    local threads
    muster run game.lua --games 2000 --seed 1 --threads 1 --format json >first.json
    muster replay game.lua --seed 1 >first.txt
    holds "$(<first.txt)" "function: " "table: " "thread: "
    for threads in 1 2 3; do
        muster run game.lua --games 2000 --seed 1 --threads "$threads" --format json |
            identical - first.json
        muster replay game.lua --seed 1 | identical - first.txt
    done
}

@test "a game is the same whether or not its story is told" {
    game 'tell("%s", setmetatable({}, {__tostring = function() return tostring(d(1000)) end}))
        error("rolled " .. d(1000000) .. " for " .. tostring({}))'
    run -2 --separate-stderr muster run game.lua --games 1 --seed 1
    [[ $stderr =~ rolled\ [0-9]+\ for\ table:\ [0-9]+ ]]
    local words=${BASH_REMATCH[0]}
    run -2 muster replay game.lua --seed 1
    holds "$output" "$words"
}

@test "an endless loop is stopped" {
    always_stopped "$ENDLESS" "300,000,000 steps"
}

@test "a runaway pattern is stopped" {
    game 'pcall(string.find, ("a"):rep(9999), "[" .. ("a"):rep(999) .. "]*a*a*a*b")'
    refused run game.lua --games 1 --threads 1 -- "game.lua:4" "300,000,000 steps"
}

@test "endless recursion is stopped" {
    always_stopped "local $(printf 'v%d, ' {1..50}) last return 1 + f()" "too deeply"
}

@test "a hoard of memory is stopped" {
    always_stopped 'local s = ("x"):rep(999) while true do s = s .. s end' "64 MB of memory"
}

@test "a finaliser is refused, or never runs" {
    game "setmetatable({}, {__gc = function() $ENDLESS end})"
    refused run game.lua --games 1 -- "game.lua:4" "cannot use __gc"
    game "local meta = {} setmetatable({}, meta) meta.__gc = function() $ENDLESS end
        for i = 1, 50000 do local junk = {i} end tell('all is well')"
    run -0 muster replay game.lua
    holds "$output" "all is well"
}

@test "every game pays for the dice that it makes up, whatever earlier games have rolled" {
    local code steps
    for code in 'roll("d1000+" .. i)' 'hits(1, i % 999, "d1000+" .. i // 999)' 'pcall(roll, ("1+"):rep(99) .. i .. "x")'; do
        game "for i = 1, 6000 do $code end"
        refused run game.lua --games 1 --threads 1 -- "game.lua:4" "300,000,000 steps"
    done
    # Nearly all the steps go first. A few games then have too few for dice that the others have rolled.
    steps="for _ = 1, 294000 do if false then local _ = 0 $(printf '+ 1 %.0s' {1..500}) end end"
    game "if d(4) == 1 then $steps end for i = 1, 50 do roll('d1000+' .. i) end"
    run -2 --separate-stderr muster run game.lua --games 50 --seed 1 --threads 1
    [[ $stderr =~ --game\ ([0-9]+) ]]
    ((BASH_REMATCH[1] > 1))
    run -2 muster replay game.lua --seed 1 --game "${BASH_REMATCH[1]}"
}

@test "an audit does not keep a large state for each change" {
    skip_if_sanitized
    cat >game.lua <<'END'
local hoard = ("x"):rep(1000):rep(20000)
rules { params = { { name = "way", choices = { "a", "b", "c", "d", "e", "f", "g", "h" }, default = "a" } },
  prepare = function(p) won = p.way == "h" and not pcall(d6) end }
function play(p) return won and #hoard > 0 and "win_a" or "win_b" end
END
    local peak
    peak=$(peak_memory 0 audit game.lua --games 2 --threads 1 --format json)
    ((peak < 150000))
    json_is '[.. | objects | select(.value == "h") | .win_a] == [1]' <peak.out
}

@test "the checks of many files do not each keep a large state" {
    skip_if_sanitized
    local i peak
    for i in {1..8}; do
        echo "local hoard = ('x'):rep(1000):rep(10000) rules { check = function() return 'No' .. #hoard end }
            function play() return 'draw' end" >"$i.lua"
    done
    peak=$(peak_memory 2 run ./*.lua)
    ((peak < 100000))
    [[ $(grep -c No10000000 peak.err) == 8 ]]
}

@test "too many changes for an audit are refused" {
    echo 'local rows = {} for i = 1, 1000 do rows[i] = { name = "r" .. i } end
        rules { params = { { name = "units", default = rows,
            fields = { { name = "way", default = "a", choices = { "a", "b", "c", "d" } } } } } }
        function play() return "draw" end' >game.lua
    refused audit game.lua --games 1 -- "too many changes" "2,000"
}

@test "too many rules files are refused, but one may be named any number of times" {
    local i
    mkdir {1..201}
    for i in {1..201}{,/same}; do
        echo 'function play() return "draw" end' >"$i.lua"
    done
    refused run ./*.lua --games 1 -- "too many rules files" "200"
    muster run ./*/same.lua --games 1 --threads 1 -q --format json | json_is '.results | length == 201'
}
