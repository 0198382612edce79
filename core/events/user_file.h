/* Reading files of user-defined events, and binding their rows to this machine's events. */
#ifndef EVENTS_USER_FILE_H
#define EVENTS_USER_FILE_H

#include "system/text.h"

/*
 * These three run under the library's lock. A file that cannot be read as a whole fails, and
 * changes nothing. A bad row does not: it spoils only its own event, and *problem tells of the
 * first one, or is NULL.
 */
int user_file_read_text(const char *path, struct span text, const char **problem);
/* Reads the files that PAPI_CSV_EVENT_FILE and PAPI_USER_EVENTS_FILE name, if any. */
int user_file_initialise(void);
/* Events that are still counted keep their memory. */
void user_file_forget_all(bool still_counted);

/* For PAPI_set_opt: adds a file's rows. A bad row gives PAPI_EINVAL, but the others take effect. */
int user_file_set_option(const char *path);
/* For PAPI_get_opt: the file that was read last, or NULL. The name holds until shutdown. */
char *user_file_get_option(void);

#endif
