// getopt_long's groups, abbreviations, errors and reordering of operands.
#include <getopt.h>
#include <stdio.h>

static int verbose = 0;
static const option options[] = {{"size", required_argument, NULL, 'n'}, {"silent", no_argument, NULL, 's'},
                                 {"opt", optional_argument, NULL, 'o'},  {"verbose", no_argument, &verbose, 7},
                                 {NULL, 0, NULL, 0}};

static void parse(const char *letters, const char *commandLine) {
    char line[100], *words[20];
    int count = 0;
    for (char *word = strtok(strcpy(line, commandLine), " "); word; word = strtok(NULL, " ")) words[count++] = word;
    words[count] = NULL;
    optind = opterr = 0;
    for (int found, index = -1; (found = getopt_long(count, words, letters, options, &index)) != -1;) {
        printf("%d/%s/%d/%d/%d ", found, optarg ? optarg : "", optind, index, found == '?' ? optopt : 0);
    }
    printf("| %d %d", verbose, optind);
    for (int i = 1; i < count; i++) printf(" %s", words[i]);
    printf("\n");
}

int main() {
    parse("abn:o::", "prog in -ab mid -n 4 -an5 -o -ox out");
    parse("abn:", "prog one -a -- -b two");
    parse("abn:", "prog -axb - -n");
    parse(":n:", "prog file -n");
    parse("+a", "prog -a stop -a");
    parse("-a", "prog x -a y");
    parse("", "prog a --size 3 --siz=4 --si --opt --opt=z b --verb --silent=1 --nope --size");
    parse("a", "prog");
}
