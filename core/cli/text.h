/* Text for the terminal. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

/* Prints the text and a newline, from this column on. Further lines get the same indent. */
void print_wrapped(int column, const char *text);

/* The library's latest sentence, without the opening words that name the event. */
const char *cause_without(const char *event);

/* What counts the event, in one word. */
const char *kind_name(int code);

#endif
