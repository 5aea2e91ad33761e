// Modes, seeking, pushing back, end of file, renaming and descriptors.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Record {
    char tag;
    double value;
};

static void show(const char *path) {
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, file)) != -1;) printf("%zd:%s", length, line);
    printf("<%d %zu>\n", feof(file), room);
    free(line);
    fclose(file);
}

int main() {
    printf("%d", fopen("absent.txt", "r") == NULL);
    printf(" %s\n", strerror(errno));

    FILE *file = fopen("notes.txt", "w");
    fputs("first\nsecond\n", file);
    printf("%d", fgetc(file));
    printf(" %d %d\n", ferror(file), fopen("./notes.txt", "wx") == NULL);
    fclose(file);
    file = fopen("notes.txt", "a");
    printf("%ld\n", ftell(file));
    fprintf(file, "%0130d", 3);
    fclose(file);
    file = fopen("notes.txt", "r+");
    fseek(file, 6, SEEK_SET);
    fputc('S', file);
    rewind(file);
    char small[4];
    printf("%s", fgets(small, sizeof small, file));
    ungetc('R', file);
    printf(" %ld", ftell(file));
    printf(" %s", fgets(small, sizeof small, file));
    printf(" %d\n", fseek(file, -1000, SEEK_END));
    fclose(file);
    printf("%d", rename("notes.txt", "kept.txt"));
    printf(" %d %d\n", access("notes.txt", F_OK), access("kept.txt", R_OK));
    show("kept.txt");

    Record records[3], back[4];
    for (int i = 0; i < 3; i++) records[i].tag = 'a' + i, records[i].value = i / 4.0;
    file = tmpfile();
    fwrite(records, sizeof(Record), 3, file);
    fseek(file, 4, SEEK_END);
    fputc(1, file);
    rewind(file);
    printf("%zu", fread(back, sizeof(Record), 4, file));
    printf(" %c %g %d %ld\n", back[2].tag, back[2].value, feof(file), ftell(file));
    fclose(file);

    int descriptor = open("kept.txt", O_RDWR | O_TRUNC);
    printf("%zd", write(descriptor, "raw bytes\n", 10));
    printf(" %ld", lseek(descriptor, -6, SEEK_CUR));
    printf(" %zd", read(descriptor, small, 3));
    struct stat status;
    fstat(descriptor, &status);
    printf(" %s %ld %d\n", small, status.st_size, S_ISREG(status.st_mode));
    close(descriptor);

    freopen("kept.txt", "r", stdin);
    scanf("%3s", small);
    printf("%s %d", small, remove("kept.txt"));
    printf(" %d\n", remove("kept.txt"));
}
