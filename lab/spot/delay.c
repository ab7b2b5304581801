// A cable that delays each direction: delay TAP TAP MILLISECONDS. Not every kernel has netem.
// Offloaded packets pass whole, so a gigabit costs little processor time.
#include <err.h>
#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/queue.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MICROS = 500 };

struct packet {
  STAILQ_ENTRY(packet) next;
  double due;
  int to;
  ssize_t length;
  char bytes[];
};

static int open_tap(const char *name) {
  struct ifreq request = {.ifr_flags = IFF_TAP | IFF_NO_PI | IFF_VNET_HDR};
  strncpy(request.ifr_name, name, IFNAMSIZ - 1);
  int tap = open("/dev/net/tun", O_RDWR | O_NONBLOCK);
  if (tap < 0 || ioctl(tap, TUNSETIFF, &request) || ioctl(tap, TUNSETOFFLOAD, TUN_F_CSUM | TUN_F_TSO4))
    err(1, "%s", name);
  return tap;
}

int main(int count, char **arguments) {
  if (count != 4) errx(2, "usage: delay TAP TAP MILLISECONDS");
  int taps[] = {open_tap(arguments[1]), open_tap(arguments[2])};
  double delay = atof(arguments[3]) - TICK_MICROS / 2000.0;
  static char buffer[1 << 17];
  STAILQ_HEAD(, packet) line = STAILQ_HEAD_INITIALIZER(line);
  for (;; usleep(TICK_MICROS)) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = clock.tv_sec * 1e3 + clock.tv_nsec / 1e6;
    struct packet *packet;
    while ((packet = STAILQ_FIRST(&line)) && packet->due <= now) {
      if (write(packet->to, packet->bytes, packet->length) < 0) warn("write");
      STAILQ_REMOVE_HEAD(&line, next);
      free(packet);
    }
    for (int side = 0; side < 2; side++) {
      for (ssize_t length; (length = read(taps[side], buffer, sizeof buffer)) > 0;) {
        if (!(packet = malloc(sizeof *packet + length))) err(1, "malloc");
        *packet = (struct packet){.due = now + delay, .to = taps[1 - side], .length = length};
        memcpy(packet->bytes, buffer, length);
        STAILQ_INSERT_TAIL(&line, packet, next);
      }
    }
  }
}
