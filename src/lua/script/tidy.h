// Takes a word processor's and a forum's touches out of Lua text.
#pragma once

#include "base/text.h"

// The text with plain spaces, and with straight quotation marks round each string. Its lines stay.
Text tidied_lua(const char *text);
