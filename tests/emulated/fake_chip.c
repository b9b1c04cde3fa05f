/* Stands in for the kernel's GPIO character devices, through LD_PRELOAD, so that the real lgpio runs on any Linux.
 * As on some Pi 5 kernels, the header is gpiochip4 and the others are something else. Tests call the fake_ functions. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LINES = 54, FILES = 1024, HEADER = 4 };

static struct line {
    int claimed, events, level, grounded, joined_to, rises; /* `joined_to` is another line's number plus one. */
    __u64 flags;
} lines[LINES];
static int chip_of[FILES], line_of[FILES]; /* By file descriptor, plus one. */

static int is_output(struct line *line) { return line->claimed && line->flags & GPIO_V2_LINE_FLAG_OUTPUT; }

int fake_level(int number) {
    struct line *line = &lines[number];
    if (is_output(line)) return line->level;
    if (line->joined_to && is_output(&lines[line->joined_to - 1])) return lines[line->joined_to - 1].level;
    return !line->grounded && line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP;
}

int fake_rises(int number) { return lines[number].rises; }

void fake_join(int column, int row) { lines[column].joined_to = row + 1; }

void fake_claim(int number, int claimed) { lines[number].claimed = claimed; }

int fake_edge(int number, int level, __u64 nanoseconds) {
    struct gpio_v2_line_event event = {.timestamp_ns = nanoseconds, .offset = number};
    __u64 wanted = level ? GPIO_V2_LINE_FLAG_EDGE_RISING : GPIO_V2_LINE_FLAG_EDGE_FALLING;
    event.id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE;
    lines[number].grounded = !level;
    return lines[number].claimed && lines[number].flags & wanted && write(lines[number].events, &event, sizeof event) > 0;
}

static void set_level(struct line *line, int level) {
    line->rises += level && !line->level;
    line->level = level;
}

static int claim(struct gpio_v2_line_request *request) {
    struct line *line = &lines[request->offsets[0]];
    int ends[2];
    if (line->claimed) return errno = EBUSY, -1;
    if (pipe2(ends, O_CLOEXEC)) return -1;
    line->claimed = 1, line->events = ends[1], line->flags = request->config.flags;
    set_level(line, request->config.num_attrs && request->config.attrs[0].attr.values & 1);
    line_of[request->fd = ends[0]] = request->offsets[0] + 1;
    return 0;
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int chip, is_chip = sscanf(path, "/dev/gpiochip%d", &chip) == 1;
    int file = syscall(SYS_openat, AT_FDCWD, is_chip ? "/dev/null" : path, flags, va_arg(rest, int));
    va_end(rest);
    if (is_chip && file >= 0 && file < FILES) chip_of[file] = chip + 1;
    return file;
}

int close(int file) {
    if (file >= 0 && file < FILES) {
        if (line_of[file]) {
            lines[line_of[file] - 1].claimed = 0;
            syscall(SYS_close, lines[line_of[file] - 1].events);
        }
        chip_of[file] = line_of[file] = 0;
    }
    return syscall(SYS_close, file);
}

int ioctl(int file, unsigned long request, void *argument) {
    if (file < 0 || file >= FILES || !(chip_of[file] || line_of[file])) return syscall(SYS_ioctl, file, request, argument);
    struct gpiochip_info *chip = argument;
    struct gpio_v2_line_info *info = argument;
    struct gpio_v2_line_values *values = argument;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *chip = (struct gpiochip_info){.lines = LINES};
        strcpy(chip->label, chip_of[file] - 1 == HEADER ? "pinctrl-rp1" : "gpio-brcmstb@107d508500");
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = lines[info->offset].claimed ? lines[info->offset].flags | GPIO_V2_LINE_FLAG_USED : 0;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return chip_of[file] - 1 == HEADER ? claim(argument) : (errno = EINVAL, -1);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = fake_level(line_of[file] - 1);
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        if (!is_output(&lines[line_of[file] - 1])) return errno = EPERM, -1;
        set_level(&lines[line_of[file] - 1], values->bits & 1);
        return 0;
    }
    return errno = ENOTTY, -1;
}
