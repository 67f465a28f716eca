#!/usr/bin/env bats
# A beginner's mistake in a rules file is refused at its place, with what would do.
# shellcheck disable=SC1112 # the curly quotes are meant

load common

declared='rules { sides = { "Redcoats", "Rebels" }, metrics = { { name = "survivors" } }, params = {
  { name = "redcoats", default = 12 }, { name = "morale.test_at", default = 3 },
  { name = "nerve", default = "2d6" }, { name = "fire", default = "together" } } }
function play(p)
  local men, rebels, list = 10, 8, { 1, 2, 3 }'

# Sets `text` to a file for one row of a table, in which \n starts a line. A row is the middle of
# play(), unless it starts with "file: ".
file_for() {
    local ending=$'\n  return "draw"'
    [[ $1 != return* ]] || ending=
    text=$declared$'\n  '${1//\\n/$'\n  '}$ending$'\nend'
    [[ $1 != file:* ]] || { text=${1#file: } && text=${text//\\n/$'\n'}; }
}

# Each row is Lua with @ where the mistake is to be marked, then " ==> " and a part of the message.
# All that comes before the @ on its line is ASCII.
mistakes() {
    local row text before ends last status
    while IFS= read -r row; do
        file_for "${row% ==> *}"
        printf '%s\n' "${text/@/}" >x.lua
        before=${text%%@*} status=0
        ends=${before//[!$'\n']/} last=${before##*$'\n'}
        "$MUSTER" check x.lua >out 2>err || status=$?
        ((status == 2)) || fail "Status $status for: $row"
        holds "$(<err)" "x.lua:$((${#ends} + 1)):$((${#last} + 1)): " "${row#* ==> }"
    done
}

@test "a missing or extra end is found by the indentation" {
    mistakes <<'END'
@if men > 0 then\n  men = 1\nmen = 2 ==> its "end" is missing. By the indentation, it belongs after line 7.
while men > 0 do\n  @if men > 3 then\n    men = 1\n  men = men - 1\nend ==> this "if" is never closed
@if men > 0 then men = 1\nmen = 2 ==> It seems to belong on this line.
file: @function fire(n)\n  return n\n\nfunction play(p)\n  return "draw"\nend ==> it belongs after line 2.
file: @function play(p)\nif 1 > 0 then\nreturn "draw"\nend ==> Or a block within it lacks one
for i = 1, 3 do\n  men = men - 1\n  @end\nend ==> one too many: it closes the "for" on line 6
file: play(p)\n  return "draw"\n@end ==> this "end" has nothing to close
if men > 0 then\n  men = 1\n@else if rebels > 0 then\n  men = 2\nend ==> write "elseif" as one word
if men > 0 then\n  men = 1\nelse rebels > 0 @then\n  men = 2\nend ==> An "else" takes no condition
repeat\n  men = men - 1\n@end ==> closes with "until"
return "draw"\n@men = 1 ==> the "return" on line 6 must be the last thing
END
}

@test "a missing word, comma, bracket or quote" {
    mistakes <<'END'
if men > 0@\n  men = 1\nend ==> "then" is missing
while men > 0@\n  men = 0\nend ==> "do" is missing
while men > 0 @then men = 0 end ==> "while" goes with "do"
men = hits(men@ 5) ==> a comma is missing
file: rules { params = {\n  { name = "a", default = 1 }@\n  { name = "b", default = 1 },\n} } ==> a comma is missing
file: rules {\n  params = @{\n    { name = "a", default = 1 },\n}\nfunction play(p) end ==> it belongs after line 3.
file: rules {\n  params = {\n    name = "a", default = 1 @},\n  },\n} ==> put in the {
end_turn()\n@"win_a" ==> Is "return" missing
local lost d6()\nmen = men - @lost ==> Is an = missing after it on line 6?
men = hits@(men, 5 ==> its ) is missing
men = hits(men, 5)@) ==> closes nothing
tell(@"they fall) ==> no closing quote
tell('the king'@s men') ==> needs a backslash
men = roll(@2d6) ==> dice need quotation marks
@end_turn ==> write end_turn()
if men > 0 then return "win_a" else @"win_b" end ==> Is "return" missing
file: function play@\n  return "draw"\nend ==> as in function play(p)
END
}

@test "habits from other languages, spreadsheets and rule books" {
    mistakes <<'END'
if men @= 0 then men = 1 end ==> write ==
men @== 3 ==> write a single =
if men @!= 0 then men = 1 end ==> is written ~=, not !=
if men @<> 0 then men = 1 end ==> is written ~=, not <>
men @+= 1 ==> men = men + 1
if men > 0 @&& rebels > 0 then men = 1 end ==> the word "and"
if @!men then men = 1 end ==> the word "not"
if men > 0 then\n  men = 1\n@elif rebels > 0 then\n  men = 2\nend ==> write "elseif"
@// the volley ==> two hyphens (--), not with //
men = men - 1 @// one man falls ==> two hyphens (--), not with //
@# the volley ==> two hyphens (--), not with #
@- the volley ==> two hyphens (--), not one
if (men > 0) @{\n  men = 1\n} ==> a block takes no braces
if men > 0@:\n  men = 1 ==> no colon goes here
for i = 1 @to 10 do men = 1 end ==> for i = 1, 10 do
for unit @in list do men = 1 end ==> ipairs(units)
list = @[1, 2] ==> between braces
men = p@:redcoats ==> reached with a dot
@If men > 0 Then men = 1 End ==> write "if", not "If"
men = @True ==> write "true"
men = @MIN(men, 5) ==> Write math.min(...)
men = math.@round(2.5) ==> math.floor(x + 0.5)
list:@insert(4) ==> Write table.insert(...)
men = hits(men, 5@+) ==> write 5 alone
men = chance(25@%) ==> chance(25 / 100)
men = 2@(men + 1) ==> to multiply, write *
men = men @x 2 ==> write * and not x
if 1 @< men < 5 then men = 1 end ==> 1 < x and x < 5
men = men @－ 1 ==> a full-width minus sign
if men @≥ 1 then men = 1 end ==> Type >=
men = @os.time() ==> cannot reach "os"
END
}

@test "a misspelt name gets the right one" {
    mistakes <<'END'
men = @hit(men, 5) ==> Did you mean "hits"?
men = math.@flor(2.5) ==> Did you mean "floor"?
men = @rebles - 1 ==> Did you mean "rebels"?
@rebles = rebels - 1 ==> Did you mean "rebels"?
rebles = @rebles - 1 ==> Did you mean "rebels"?
if @rebles then men = 1 end ==> Did you mean "rebels"?
men = p.@redcaots ==> Did you mean "p.redcoats"?
list = { redcaots = p.@redcaots } ==> Did you mean "p.redcoats"?
if p.morale.@tset_at then men = 1 end ==> Did you mean "p.morale.test_at"?
if @redcoats then men = 1 end ==> write p.redcoats
local unit = { men = 3 }\nmen = hits(unit.@mne, 4) ==> Did you mean "men"?
count(@"survivers") ==> Did you mean "survivors"?
return @"wina" ==> Did you mean "win_a"?
return men > 0 and @win_a or "draw" ==> put it in quotation marks
if p.fire == @together then men = 1 end ==> put it in quotation marks
if men > 0 @than men = 1 end ==> Did you mean "then"?
@locl lost = 1 ==> Did you mean "local"?
@retrun "draw" ==> Did you mean "return"?
file: @Rules { title = "A duel" } ==> Did you mean "rules"?
file: @funtion play(p)\nend ==> Did you mean "function"?
file: function @Play(p)\nend ==> Did you mean "play"
END
}

@test "a value that is missing, or of the wrong kind" {
    mistakes <<'END'
file: function play(p)\n  local men = 1\n@end ==> without saying who won
return @1 ==> must return "win_a"
file: rules { title = "A duel" @} ==> no function play(p)
file: function play()\n  return @p.men\nend ==> function play(p)
men = @hits(7 / 2, 5) ==> math.floor
tell("Turn " @+ men) ==> To join texts, write two dots
local lost\nmen = men - @lost ==> as in lost = 0
if men > 0 then local lost = 1 end\nmen = men - @lost ==> lasts only to the end of its own block
men = @later()\nlocal function later() return 1 end ==> not made until line 7
local function fire() men = 1 end\nmen = @fire() + 1 ==> Does fire() lack a "return"?
men = list[@0] + 1 ==> Lists start at 1, not 0.
men = hits(list[@0], 4) ==> Lists start at 1, not 0.
for i = 1, 4 do men = math.min(men, list[@i]) end ==> Here i is 4. The list runs from 1 to 3.
table.@remove(list, 9) ==> a place that is not in the list
if @d6 > 3 then men = 1 end ==> call it: d6()
men = d6\nif @men > 3 then men = 1 end ==> Were brackets left out
if @dice(2) > 7 then men = 1 end ==> roll("2d6")
men = men + p.@nerve ==> roll(p.nerve)
local roll = d6()\nmen = @roll("2d6") ==> on line 6 hides the function
local none = 0\nmen = men // 2\nmen = men @// none ==> divides by zero
@error({}) ==> write error("the reason")
@error("no such ground") ==> no such ground
END
}

@test "sound Lua that looks like a mistake is played" {
    local row text
    while IFS= read -r row; do
        file_for "$row"
        printf '%s\n' "$text" >x.lua
        holds "$(muster run x.lua --games 2 --format csv)" draw
    done <<'END'
assert(winner == nil)\nwinner = "a"
total = (total or 0) + 1\nassert(total == 1)
if VERBOSE then error("on") end\nassert((BONUS or 2) == 2 and type(EXTRA) == "nil")
assert(p.spent == nil)\np.spent = true
for _, key in ipairs { "moved" } do assert(not p.moved) p[key] = true end
_G["made" .. 1] = 2\nassert(made1 == 2)
rebel = list[rebels]
local function bonus(t) return t.bonus or 0 end\nassert(bonus(p) + bonus { bonus = 1 } == 1)
local unit = setmetatable({}, { __index = p })\nassert(not unit.led and ({ led = true }).led)
assert(p["no" .. "such"] == nil and list[0] == nil)
local unpack = unpack or table.unpack\nassert(unpack(list) == 1)
assert(not pcall(function() return men + list end))
local If, x = 7 // 2, #list\nassert(If == x)
END
}

@test "a file from Notepad or a forum plays as the clean one does" {
    printf '%s\n' 'rules { sides = { "Red coats", "Rebels" } } -- a duel' 'function play(p)' \
        "  if roll('2d6') > 7 then return \"win_a\" end" '  return "win_b"' 'end' >x.lua
    muster run x.lua --games 200 --format csv >clean.csv
    muster replay x.lua >clean.txt
    mv x.lua clean.lua
    sed 's/$/\r/' clean.lua >crlf.lua
    sed -E -e 's/"([^"]*)"/“\1”/g' -e "s/'2d6'/"'‘2d6’/' -e $'s/ /\xC2\xA0/g' crlf.lua >curly.lua
    printf '\xEF\xBB\xBF' | cat - crlf.lua >bom.lua
    iconv -f UTF-8 -t UTF-16 curly.lua >utf16.lua
    iconv -f UTF-8 -t WINDOWS-1252 curly.lua >ansi.lua
    for saved in crlf curly bom utf16 ansi; do
        cp "$saved.lua" x.lua
        muster run x.lua --games 200 --format csv | identical - clean.csv
        muster replay x.lua | identical - clean.txt
    done
}

@test "a mistake in a pasted file is marked at its own line" {
    printf 'function play(p)\r\n\xC2\xA0 tell(“Fire”)\r\n  return “wina”\r\nend\r\n' |
        iconv -f UTF-8 -t UTF-16 >x.lua
    refused check x.lua -- "x.lua:3:10: " 'Did you mean "win_a"?'
}
