/* Names and numbers as a terminal shows them. */
#ifndef CLI_UI_DISPLAY_H
#define CLI_UI_DISPLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* What becomes of a word that is wider than a line. */
enum long_words { LONG_WORDS_STAY_WHOLE, LONG_WORDS_BREAK };

/*
 * Prints any bytes as inert text: control characters, changes of writing direction and invalid
 * UTF-8 become escapes. Returns the columns that it takes. With a NULL stream it only measures.
 */
size_t display_text(FILE *stream, const char *text);
/* The same within a width of at least 8, by leaving out the middle. */
size_t display_fitted(FILE *stream, const char *text, size_t width);
/* The same, but by leaving out the end. */
size_t display_start(FILE *stream, const char *text, size_t width);
/* The same from this column on, in lines that are broken between words. It ends the last one. */
void display_paragraph(FILE *stream, size_t column, const char *text, enum long_words long_words);
/* The same as a new string, or NULL. */
char *display_escaped(const char *text);

/* Has an effect only on a terminal, and not if NO_COLOR is set. */
void display_bold(FILE *stream, bool is_bold);

/* COLUMNS, or else the width of the stream's terminal, or else 100. */
size_t display_width(FILE *stream);
/* Whether the user's locale allows lines and bars beyond ASCII. */
bool display_has_unicode(void);

enum { NUMBER_TEXT_SIZE = 48 };

/* These return the text, which is "-" for NAN. */
const char *format_count(char text[NUMBER_TEXT_SIZE], long double count);          /* 1,234,567 */
const char *format_short(char text[NUMBER_TEXT_SIZE], long double number);         /* 1.23 M */
const char *format_real(char text[NUMBER_TEXT_SIZE], long double number);          /* 12.3457 */
const char *format_duration(char text[NUMBER_TEXT_SIZE], long double nanoseconds); /* 1.23 ms */
const char *format_percent(char text[NUMBER_TEXT_SIZE], long double share);        /* 12.3% */

enum { BAR_WIDTH = 10 };

/* A share as a bar, which is empty for NAN and full from 1 on. Returns the text. */
const char *format_bar(char text[NUMBER_TEXT_SIZE], long double share);

enum { PHRASE_SIZE = 64 };

/* Such as "1 rank" or "1,024 ranks". Returns the text. */
const char *format_counted(char text[PHRASE_SIZE], long double count, const char *one,
                           const char *many);

#endif
