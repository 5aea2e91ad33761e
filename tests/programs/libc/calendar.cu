// Breaking down, normalising and formatting times.
#include <stdio.h>
#include <sys/time.h>

int main() {
    const time_t moments[] = {0, 951827696, 1735603199, -86401, 4102444800};
    char text[200];
    for (time_t moment : moments) {
        strftime(text, sizeof text, "%F %T|%a %A %b %B|%j %U %W %V %G %u %w|%I %p %e %-d %y %C|%D|%r|%z %%", gmtime(&moment));
        printf("%s\n%s", text, ctime(&moment));
    }
    tm fields = {};
    fields.tm_year = 124, fields.tm_mon = 13, fields.tm_mday = 31, fields.tm_min = -1;
    printf("%ld", mktime(&fields));
    printf(" %d %d %zu %s", fields.tm_wday, fields.tm_yday, strftime(text, 4, "%Y", &fields), asctime(&fields));
    timeval start = {5, 900000}, end = {7, 100000}, gap;
    timersub(&end, &start, &gap);
    printf("%ld %ld %d\n", gap.tv_sec, gap.tv_usec, timercmp(&start, &end, <));
}
