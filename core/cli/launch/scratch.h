/* Empty files through which the command's processes report to papi. */
#ifndef CLI_LAUNCH_SCRATCH_H
#define CLI_LAUNCH_SCRATCH_H

/* Returns an absolute path, or NULL with the cause in error_sentence. */
char *scratch_create(void);
/* Takes NULL too. */
void scratch_remove(char *path);

#endif
