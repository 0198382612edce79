#include "loopback.h"

#include <errno.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/ip.h>
#include <netinet/udp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/testing.h"

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (file) {
        fputs(text, file);
        fclose(file);
    }
}

/* The user keeps the same ids, without which no file could be created. */
static bool become_privileged(void)
{
    char users[32];
    char groups[32];
    snprintf(users, sizeof users, "%u %u 1", getuid(), getuid());
    snprintf(groups, sizeof groups, "%u %u 1", getgid(), getgid());
    if (unshare(CLONE_NEWUSER) != 0)
        return false;
    write_text("/proc/self/setgroups", "deny");
    write_text("/proc/self/uid_map", users);
    write_text("/proc/self/gid_map", groups);
    return true;
}

static bool start_loopback(void)
{
    const int control = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct ifreq interface = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    return control >= 0 && ioctl(control, SIOCSIFFLAGS, &interface) == 0 && close(control) == 0;
}

void enter_own_network_or_skip(void)
{
    const int spaces = CLONE_NEWNET | CLONE_NEWNS;
    if ((unshare(spaces) == 0 || (become_privileged() && unshare(spaces) == 0)) && start_loopback())
        return;
    printf("Skipped: this user cannot have a network namespace (%s)\n", strerror(errno));
    exit(EXIT_SKIPPED);
}

/* Once the packet has arrived, the interface has counted it. */
UNSANITIZED void send_packet(size_t size)
{
    static const char payload[1500];
    const size_t length = size - sizeof(struct iphdr) - sizeof(struct udphdr);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t address_size = sizeof address;
    const int self = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    require(length <= sizeof payload && self >= 0);
    require(bind(self, (struct sockaddr *)&address, address_size) == 0);
    require(getsockname(self, (struct sockaddr *)&address, &address_size) == 0);
    require(sendto(self, payload, length, 0, (struct sockaddr *)&address, address_size) ==
            (ssize_t)length);
    char first;
    require(TEMP_FAILURE_RETRY(recv(self, &first, 1, 0)) == 1);
    close(self);
}
