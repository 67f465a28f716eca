#include "cli/interrupt.h"

#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

static atomic_int caught_signal, stopping;

void stop_play(void) {
    atomic_store(&stopping, 1);
}

static void do_nothing(int number) {
    (void)number;
}

// A reader that has stalled, such as a pager, would hold a write for ever. The timer breaks it off.
static void note_signal(int number) {
    static const struct itimerval patience = {.it_value.tv_usec = 600000,
                                              .it_interval.tv_usec = 100000};
    stop_play();
    if (atomic_exchange(&caught_signal, number) == 0)
        setitimer(ITIMER_REAL, &patience, NULL);
}

const atomic_int *catch_interrupts(void) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 &&
        hang_up.sa_handler != SIG_IGN) // as nohup leaves it
        sigaction(SIGHUP, &action, NULL);
    return &stopping;
}

int interrupting_signal(void) {
    return atomic_load(&caught_signal);
}

void die_if_interrupted(void) {
    int number = interrupting_signal();
    if (number) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
