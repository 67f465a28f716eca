// The hidden command through which the pictures ask for what muster alone knows: how a figure is
// rounded, what a table of games comes to, and the words and values that a file lacks.
#pragma once

#define REQUESTS_COMMAND "__requests"

// Each line of standard input is a JSON list of a request's name and its arguments. Each gets one
// line of JSON in reply, which is null if there is no answer.
void answer_requests(void);
