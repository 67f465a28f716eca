// Plays every point of the call's scenarios, and streams the results to its outputs.
#pragma once

#include "cli/call.h"

Status play_and_report(Call *call);
