// Student records written to a binary file, updated in place and sorted.
// stdin: 3
// stdin: Ann Lee
// stdin: 17 88.5 92 79
// stdin: Bo
// stdin: 4 55 61.25 70
// stdin: Carlos de la Cruz
// stdin: 9 100 99 98
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct student { char name[30]; int roll; float marks[3]; enum { FAIL, PASS, MERIT } grade; } STUDENT;
float avg(struct student s) { float t = 0; register int i; for (i = 0; i < 3; i++) t += s.marks[i]; return t / 3; }
int cmp(const void *a, const void *b) { return avg(*(STUDENT *)b) - avg(*(STUDENT *)a); }
int main(void) {
    int n, i; STUDENT s, *all; FILE *fp;
    printf("Enter n: "); scanf("%d%*c", &n);
    if ((fp = fopen("db.dat", "wb+")) == NULL) { perror("db"); exit(1); }
    for (i = 0; i < n; i++) {
        memset(&s, 0, sizeof s);
        scanf(" %29[^\n]", s.name);
        scanf("%d %f %f %f", &s.roll, s.marks, s.marks + 1, &s.marks[2]);
        s.grade = avg(s) > 90 ? student::MERIT : avg(s) > 65 ? student::PASS : student::FAIL;
        fwrite(&s, sizeof(s), 1, fp);
    }
    fseek(fp, -2 * (long)sizeof s, SEEK_CUR); fread(&s, sizeof s, 1, fp);
    s.marks[0] += 5; fseek(fp, sizeof s, SEEK_SET); fwrite(&s, sizeof s, 1, fp);
    fseek(fp, 0, SEEK_END); printf("\n%ld bytes\n", ftell(fp)); rewind(fp);
    all = (STUDENT *)calloc(n, sizeof *all);
    for (i = 0; fread(all + i, sizeof s, i < n, fp) == 1; i++);
    fclose(fp); remove("db.dat");
    qsort(all, n, sizeof all[0], cmp);
    for (i = 0; i < n; i++) printf("|%-12.12s|%03d|%6.2f|%*s|\n", all[i].name, all[i].roll, avg(all[i]), 6, all[i].grade == 2 ? "merit" : all[i].grade ? "pass" : "fail");
    free(all);
}
