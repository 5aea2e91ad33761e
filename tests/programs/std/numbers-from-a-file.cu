// Plain and awkward numbers, and long lines, read from a file by streams and by fscanf.
#include <cstdio>
#include <fstream>
#include <string>

template <class T> void readAll(const char *text) {
    std::ofstream("numbers.txt") << text;
    std::ifstream in("numbers.txt");
    T value = 0;
    while (in >> value) printf("%La ", (long double)value);
    printf("| %La eof %d next %d\n", (long double)value, in.eof(), (in.clear(), in.get()));
}

int main() {
    readAll<int>(" 12\n-7\t+3 007 -0 5-6 2147483647 -2147483648 9");
    readAll<int>("1 2.5 3\n");
    readAll<short>("32767 32768 1\n");
    readAll<unsigned>("4294967295 -1 4e2 1\n");
    readAll<long>("999999999999999 9007199254740993 0x10 1\n");
    const char *reals = "0.1 -0 1e3 2.5E-3 .5 5. 1.5.5 16777217 1.00000005960464478 1e-45 3e38 4e38 1e 1\n";
    readAll<double>(reals);
    readAll<float>(reals);
    FILE *file = fopen("numbers.txt", "r");
    float value;
    for (int i = 0; i < 13 && fscanf(file, "%f", &value) == 1; i++) printf("%a ", value);
    fclose(file);

    std::ofstream("numbers.txt") << 42 << '\n' << std::string(256, 'a') << "\n\n" << std::string(700, 'b');
    std::ifstream in("numbers.txt");
    in >> value;
    for (std::string line; getline(in, line);) printf("%zu:%d ", line.size(), in.eof());
    printf("%g\n", value);
    remove("numbers.txt");
}
