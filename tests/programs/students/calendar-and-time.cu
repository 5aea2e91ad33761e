// A calendar printed with mktime and strftime, and a date parsed back.
#include <stdio.h>
#include <time.h>
#include <string.h>
#include <ctype.h>
#include <stdarg.h>
#include <errno.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdbool.h>
#include <iostream>
#include <iomanip>
#define DAYS X(Su) X(Mo) X(Tu) X(We) X(Th) X(Fr) X(Sa)
#define X(d) #d,
static const char *const names[] = {DAYS NULL};
static void say(const char *fmt, ...) __attribute__((format(printf, 1, 2)));
static void say(const char *fmt, ...) { char *s; va_list ap; va_start(ap, fmt); vasprintf(&s, fmt, ap); va_end(ap); s[0] = toupper(s[0]); fputs(s, stdout); free(s); }
int main() {
    struct tm t = {0}; char buf[64], text[] = "2024-02-29;1999/12/31;;x", *save;
    t.tm_year = 124; t.tm_mon = 1; t.tm_mday = 1;
    time_t first = timegm(&t);
    strftime(buf, sizeof buf, "%B %Y (%a, day %j)", &t); puts(buf);
    for (const char *const *p = names; *p; p++) printf("%3s", *p);
    printf("\n%*s", 3 * t.tm_wday, "");
    for (time_t d = first; gmtime(&d)->tm_mon == 1; d += 86400) printf("%3d%s", gmtime(&d)->tm_mday, gmtime(&d)->tm_wday == 6 ? "\n" : "");
    std::cout << std::endl << std::put_time(&t, "%d.%m.%y %T") << " " << std::quoted("a \"b\"") << std::endl;
    for (char *p = strtok_r(text, ";", &save); p; p = strtok_r(NULL, ";", &save)) {
        int y, m, d, used; bool ok = sscanf(p, "%4d%*[-/]%d%*c%d%n", &y, &m, &d, &used) == 3;
        if (ok) say("date %2$d/%1$d of %3$d, %4$d chars\n", m, d, y, used); else say("bad: %s\n", p);
    }
    errno = 0; int64_t big = strtoll("99999999999999999999", NULL, 10);
    printf("%" PRId64 " %s %'d %s", big, strerror(errno), 1234567, asctime(&t));
}
