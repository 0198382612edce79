/* Network traffic of a known size, where nobody else's can disturb it. */
#ifndef HOST_LOOPBACK_H
#define HOST_LOOPBACK_H

#include <stddef.h>

/*
 * Moves the caller, and the threads that it then creates, to new network and mount namespaces.
 * Ends the program as skipped if the kernel does not allow that.
 */
void enter_own_network_or_skip(void);

/* Sends one packet to the caller itself. Its size includes the headers of IP and UDP. */
void send_packet(size_t size);

#endif
