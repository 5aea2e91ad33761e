// A menu that recovers from bad input and prints a receipt.
// stdin: 1
// stdin: Green tea
// stdin: abc
// stdin: 3.5 2
// stdin: x
// stdin: 1
// stdin: Cake
// stdin: 1e1 0x10
// stdin: 2
// stdin: 0
#include <iostream>
#include <iomanip>
#include <limits>
#include <locale>
using namespace std;
enum class Choice : char { Quit = '0', Add, Print };
struct Item { string name; double price = 0; unsigned short qty = 1; } items[10];
int used;
istream &skipLine(istream &in) { return in.ignore(numeric_limits<streamsize>::max(), '\n'); }
ostream &rule(ostream &o) { return o << setfill('=') << setw(30) << "" << setfill(' ') << endl; }
struct Commas : numpunct<char> { char do_thousands_sep() const override { return ','; } string do_grouping() const override { return "\3"; } };
int main() {
    for (char c; cin.get(c);) {
        cin >> skipLine;
        switch (static_cast<Choice>(c)) {
        case Choice::Add: {
            Item &it = items[used++]; getline(cin >> ws, it.name);
            while (!(cin >> it.price >> it.qty)) { cout << "again (" << cin.rdstate() << ")\n"; cin.clear(); skipLine(cin); }
            cout << "next is " << cin.peek() << endl; cin >> skipLine; break;
        }
        case Choice::Print:
            cout << rule << setiosflags(ios::fixed | ios::showpos) << setprecision(2);
            for (int i = 0; i < used; i++) cout << left << setw(14) << items[i].name << internal << setw(10) << items[i].price * items[i].qty << right << setw(4) << items[i].qty << '\n';
            cout << resetiosflags(ios::showpos) << rule; [[fallthrough]];
        default: cout << "?" << flush; continue;
        case Choice::Quit: cout.imbue(locale(cout.getloc(), new Commas)); cout << 1234567 << endl; return used;
        }
    }
}
