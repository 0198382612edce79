/* The locks of libsde, which a fork holds. Reading a number takes none. */
#ifndef SDE_LOCKS_H
#define SDE_LOCKS_H

/* Guards the libraries, and every change to the events. It comes first. */
void changes_lock(void);
void changes_unlock(void);

/* Guards the contents of a recorder or a counting set. Hold one at a time. */
void contents_lock(const void *owner);
void contents_unlock(const void *owner);

#endif
