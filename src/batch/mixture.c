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

void mixture_join(Mixture *mixture, Mixture more) {
    int count = mixture->settings_count + more.settings_count;
    Settings *settings = reallocate(mixture->settings, (size_t)count, sizeof *settings);
    for (int i = 0; i < more.settings_count; i++)
        settings[mixture->settings_count + i] = more.settings[i];
    free(mixture->shares);
    free(more.settings);
    *mixture = (Mixture){more.shares, more.count, settings, count};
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
