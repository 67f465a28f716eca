#include "base/read/source.h"
#include "games/list.h"
#include "scenario/points.h"
#include "support/testing.h"

#include <string.h>

typedef struct {
    Arena memory;
    Settings settings;
    Grid grid;
    Faults faults;
    bool good;
} Reading;

static Reading read_table(const char *csv) {
    Reading reading = {.settings = settings_new(find_rule_set("heliograph"))};
    const Source *source =
        source_from_bytes(&reading.memory, "p.csv", csv, strlen(csv), &reading.faults);
    assert_non_null(source);
    reading.good =
        points_read(&reading.memory, source, &reading.settings, &reading.grid, &reading.faults);
    assert_int_equal(reading.good, reading.faults.count == 0);
    return reading;
}

static void reading_free(Reading *reading) {
    arena_free(&reading->memory);
    settings_free(&reading->settings);
    grid_free(&reading->grid);
    text_free(&reading->faults.text);
}

static void reads_as(const char *csv, const char *points) {
    Reading reading = read_table(csv);
    require(reading.good, "%s\nis refused:\n%s", csv, reading.faults.text.bytes);
    Text found = {0};
    for (size_t point = 0; point < grid_size(&reading.grid); point++) {
        text_add(&found, point ? "; " : "");
        text_add_point(&found, &reading.grid, point);
    }
    require(strcmp(text_string(&found), points) == 0, "%s\nreads as %s", csv, found.bytes);
    text_free(&found);
    reading_free(&reading);
}

static void is_refused(const char *csv, int count, const char *words) {
    Reading reading = read_table(csv);
    const char *said = text_string(&reading.faults.text);
    require(reading.faults.count == count && strstr(said, words), "%.200s\ngives:\n%s", csv, said);
    assert_int_equal(reading.grid.count, 0);
    reading_free(&reading);
}

TEST(every_way_of_saving_gives_the_same_points) {
    static const char *const tables[] = {
        "jocks,shield_chance\n8,0.25\n12,0.5",
        "\xEF\xBB\xBFjocks,shield_chance\r\n8,0.25\r\n12,0.5\r\n",
        "jocks;shield_chance\n8;0,25\n12;0,5\n",
        "jocks;shield_chance\n8;0.25\n12;.5\n",
        "jocks\tshield_chance\n8,00\t0,25\n12,00\t0,50\n",
        "sep=;\njocks;shield_chance\n8;25%\n12;50,0 %\n",
        "\"sep=|\"\njocks|shield_chance\n8|0,25\n12|1/2\n",
        "\"jocks\",\"shield_chance\"\n\"8\",\"0,25\"\n \"12\" , \"0,5\" \n",
        "\n,,\njocks,shield_chance,,\n\n8,0.25,,\n,,,\n\"\",\"\"\n12,0.5\n,\n \n",
        "jocks,shield_chance\n8,0.25,,\n12,0.5,\n",
        ",,\n,jocks,,shield_chance\n,8,,0.25\n,12,,0.5\n",
        " Jocks , Shield chance\xC2\xA0\n 8\xC2\xA0, 0.25\n12 ,\t0.5\n",
        "jocks,shield_chance\n8.0,2.5E-01\n1.200000e+01,5.000000e-01\n",
        "jocks;shield_chance\n8,000000E+00;2,5E-01\n12;0,5\n",
        ",jocks,shield_chance\n0,8,0.25\n1,12,0.5\n",
        "Unnamed: 0,jocks,shield_chance\n0,8,0.25\n1,12,0.5\n",
        "\"\";\"jocks\";\"shield_chance\"\n\"1\";8;0,25\n\"2\";12;0,5\n",
        "#,jocks,shield_chance\n1,8,0.25\n2,12,0.5\n",
        "# jocks, by shields\n#7,1\njocks,shield_chance\n8,0.25\n# 9,0.3\n12,0.5\n",
        "# jocks,shield_chance\n8.000000000000000000e+00,2.5e-01\n1.2e+01,5e-01\n",
        "```csv\njocks,shield_chance\n8,0.25\n12,0.5\n```\n",
        "Club night, round 2\nJocks;\n\njocks;shield_chance\n8;0,25\n12;0,5\n",
    };
    for (int i = 0; i < COUNT_OF(tables); i++)
        reads_as(tables[i], "jocks=8, shield_chance=0.25; jocks=12, shield_chance=0.5");
}

TEST(values_of_other_types_are_read) {
    reads_as("return_fire,victory,chargers,hit_rush\nTRUE,NCO standing,2D6+1,5+\n"
             "0.0,any_standing,7.0,4\n",
             "return_fire=true, victory=nco_standing, chargers=2d6+1, hit_rush=5; "
             "return_fire=false, victory=any_standing, chargers=7, hit_rush=4");
}

TEST(one_column_may_have_decimal_commas) {
    reads_as("shield_chance\n0,25\n1\n1,000\n",
             "shield_chance=0.25; shield_chance=1; shield_chance=1");
    reads_as("jocks\n6,0\n", "jocks=6");
    is_refused("jocks\n1,5\n", 1, "p.csv:2:1: \"1,5\" could be a decimal or two cells");
    is_refused("shield_chance\n1,5\n", 1, "could be a decimal or two cells");
}

TEST(ambiguous_numbers_are_refused) {
    is_refused("jocks;ammo_points\n8;1,000\n", 1, "2:3: ammo_points is 1,000, which could mean");
    is_refused("jocks,ammo_points\n8,\"1,000\"\n", 1, "could mean thousands");
    is_refused("jocks,ammo_points\n8,1.000\n", 1, "could mean thousands");
    is_refused("jocks;ammo_points\n8;1.000,0\n", 1, "ammo_points is 1.000,0, but must be");
    is_refused("jocks;ammo_points\n5,5;9\n", 1, "jocks is 5,5, but must be a whole number");
    is_refused("jocks;shield_chance\n8;0,25\n9;0.5\n10;0.6\n", 1,
               "3:3: this number has a decimal point, but one on line 2 has a decimal comma");
}

TEST(misshapen_rows_are_refused) {
    is_refused("jocks,shield_chance\n8,0,25\n", 1, "2:5: this row has more cells");
    is_refused("jocks,shield_chance\n8;1\n", 1, "2:4: this row has 1 cell, but the header has 2");
    is_refused("jocks,shield_chance\n8, \n", 1, "the cell for shield_chance is empty");
    is_refused("jocks,shield_chance\n8,\"0.5\n9,0.5\n", 1, "2:3: this quote is not closed");
    is_refused("jocks,shield_chance\n\"8\"1,0.5\n", 1, "2:1: this cell goes on after");
    is_refused("jocks,victory\n8,\"a \"\"b\"\", c\"\n", 1, "victory is \"a \"b\", c\"");
}

TEST(nothing_is_passed_over_in_silence) {
    is_refused("jocks,shield_chance,\n8,0,25\n", 1, "2:5: this column has no name");
    is_refused(",shield_chance\n8,0.5\n9,0.5\n", 1, "2:1: this column has no name");
    is_refused(",shield_chance\n1,0.5\n5,0.5\n", 1, "3:1: this column has no name");
    is_refused("jocks\n8\n#N/A\n###\n", 2, "jocks is \"#N/A\"");
    is_refused("8,0.5\njocks,shield_chance\n9,0.5\n", 1, "1:1: this line could be a title");
    is_refused("any_standing,TRUE\nvictory,return_fire\nany_standing,FALSE\n", 1,
               "1:1: this line could be a title");
    is_refused("jocks\n8\n\"\"\n9\n", 1, "3:1: the cell for jocks is empty");
    is_refused("jocks\n8\njocks\n9\n", 1, "3:1: jocks is \"jocks\"");
}

TEST(wrong_headers_are_refused) {
    is_refused("", 1, "the file is empty");
    is_refused("# Notes\n;;\n", 1, "the file is empty");
    is_refused("8,0.5\n9,0.5\n", 1, "the table has no header");
    is_refused("jocks\n,\n", 1, "the table has no rows");
    is_refused("joks\n8\n", 1, "Did you mean \"jocks\"?");
    is_refused("jocks,Jocks\n8,9\n", 1, "1:7: jocks has two columns");
    is_refused("jocks shield_chance\n8,0.5\n", 1, "put commas, semicolons or tabs");
    is_refused("\"jocks\n8\n", 1, "1:1: this quote is not closed");
}

TEST(all_faults_come_at_once) {
    is_refused("jocks,sheild_chance,return_fire\n0,1,yes\n8,1\n8,1,maybe\n,1,no\n", 5, "5:1:");
}

TEST(each_axis_has_the_place_of_its_name) {
    Reading reading = read_table("Title\njocks, shield_chance\n8,1\n");
    assert_int_equal(reading.grid.joined, 2);
    assert_int_equal(reading.grid.axes[0].place.offset, strlen("Title\n"));
    assert_int_equal(reading.grid.axes[1].place.offset, strlen("Title\njocks, "));
    reading_free(&reading);
}

TEST(the_limits_are_kept) {
    Text csv = {0};
    text_add(&csv, "jocks\n");
    text_repeat(&csv, "8\n", MOST_POINTS);
    Reading reading = read_table(csv.bytes);
    assert_int_equal(grid_size(&reading.grid), MOST_POINTS);
    reading_free(&reading);
    text_add(&csv, "8\n");
    is_refused(csv.bytes, 1, "1000002:1: the table has too many rows");
    text_clear(&csv);
    text_repeat(&csv, "jocks,", 1000);
    is_refused(csv.bytes, MOST_AXES, "jocks has two columns");
    text_free(&csv);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_points),
        cmocka_unit_test(values_of_other_types_are_read),
        cmocka_unit_test(one_column_may_have_decimal_commas),
        cmocka_unit_test(ambiguous_numbers_are_refused),
        cmocka_unit_test(misshapen_rows_are_refused),
        cmocka_unit_test(nothing_is_passed_over_in_silence),
        cmocka_unit_test(wrong_headers_are_refused),
        cmocka_unit_test(all_faults_come_at_once),
        cmocka_unit_test(each_axis_has_the_place_of_its_name),
        cmocka_unit_test(the_limits_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
