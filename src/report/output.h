// One destination for a report, and the form that it takes there.
#pragma once

#include "base/sink.h"
#include "report/question.h"

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON } Format;
typedef enum { TABLE_SUMMARY, TABLE_HISTOGRAM, TABLE_GAMES, TABLE_STAGES, TABLE_ODDS } CsvTable;
typedef enum { CSV_STANDARD, CSV_EXCEL, CSV_EXCEL_EU } Dialect;

typedef struct {
    Format format;
    CsvTable table;
    Dialect dialect;
    bool colour;
    bool details;             // text shows every metric
    const Question *question; // for JSON
    bool marked;              // text for the web page: see text/marked.h
} Style;

typedef struct {
    Style style;
    Sink sink;
    bool saves_answer; // as a scenario, in place of a report
} Output;
