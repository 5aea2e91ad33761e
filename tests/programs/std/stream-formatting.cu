// Every combination of the output flags that changes a number's text.
#include <bitset>
#include <complex>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>
using namespace std;

int main() {
    for (auto base : {ios::dec, ios::hex, ios::oct})
        for (auto extra : {ios::left, ios::internal | ios::showbase | ios::uppercase,
                           ios::showpos | ios::internal | ios::boolalpha}) {
            cout.flags(base | extra);
            cout << setfill('.') << setw(8) << 255 << setw(8) << short(-2) << setw(4) << 0 << setw(6) << 7u
                 << setw(6) << true << setw(3) << 'c' << setw(5) << "ab" << -1ll << '\n';
        }
    for (auto style : {ios::fmtflags(), ios::fixed, ios::scientific, ios::floatfield})
        for (auto extra : {ios::right, ios::showpoint | ios::uppercase, ios::showpos | ios::internal}) {
            cout.flags(style | extra);
            for (int digits : {0, 3})
                cout << setprecision(digits) << setw(12) << 1234.5678 << ' ' << 0.5f << ' ' << 1e-7 << ' '
                     << -numeric_limits<double>::infinity() << ' ';
            cout << '\n';
        }
    cout.flags(ios::dec);
    cout << fixed << 1e80 << defaultfloat << setprecision(6) << ' ' << (void *)nullptr << ' ' << setw(40)
         << (unsigned char)65 << endl;
    cout << setw(12) << complex<double>(1, -2.5) << setw(8) << bitset<5>(9) << quoted("a \"b\"")
         << setbase(16) << 255 << dec << '\n';

    ostringstream text("12345");
    text << "ab";
    cout << text.str() << text.tellp();
    text.seekp(0, ios::end);
    text << 6.5;
    cout << ' ' << text.str() << '\n';
    streambuf *screen = cout.rdbuf(text.rdbuf());
    cout << "|captured";
    cout.rdbuf(screen);
    cout << text.str() << (ostringstream() << "x" << 1).str() << '\n';
    printf("printf ");
    cout << "cout ";
    puts("in order");
}
