#include "cli/command_list.h"

extern const Command run_command, sweep_command, tune_command, compare_command, audit_command,
    best_command, timeline_command, replay_command, dice_command, plot_command, report_command,
    list_command, describe_command, new_command, check_command, schema_command, completion_command,
    manual_command;

const Command *const commands[] = {&run_command,
                                   &sweep_command,
                                   &tune_command,
                                   &compare_command,
                                   &audit_command,
                                   &best_command,
                                   &timeline_command,
                                   &replay_command,
                                   &dice_command,
                                   &plot_command,
                                   &report_command,
                                   &list_command,
                                   &describe_command,
                                   &new_command,
                                   &check_command,
                                   &schema_command,
                                   &completion_command,
                                   &manual_command,
                                   NULL};
