// The pictures and the report are drawn in Python. This finds it, and hands over.
#pragma once

#include "cli/call.h"

// Runs figures.py for the call's command. `packages` names the Debian packages that it needs.
Status run_figures(Call *call, const char *packages);
