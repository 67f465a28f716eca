#include "batch/mixture.h"

#include <stdlib.h>

Mixture mixture_of_one(Settings settings) {
    return (Mixture){duplicate(&(double){1}, sizeof(double)), 1,
                     duplicate(&settings, sizeof settings), 1};
}

Mixture mixture_copy(const Mixture *mixture) {
    Mixture copy = {0};
    FOR_EACH (share, mixture->shares, mixture->count)
        APPEND(copy.shares, copy.count, *share);
    FOR_EACH (settings, mixture->settings, mixture->settings_count)
        APPEND(copy.settings, copy.settings_count, settings_copy(settings));
    return copy;
}

void mixture_free(Mixture *mixture) {
    FOR_EACH (settings, mixture->settings, mixture->settings_count)
        settings_free(settings);
    free(mixture->settings);
    free(mixture->shares);
    *mixture = (Mixture){0};
}

bool mixture_check(const Mixture *mixture) {
    Conflicts conflicts;
    FOR_EACH (settings, mixture->settings, mixture->settings_count)
        if (!settings_check(settings, &conflicts))
            return false;
    return true;
}
