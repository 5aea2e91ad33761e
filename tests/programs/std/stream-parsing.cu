// What extraction gives, and leaves in the stream, for good and bad input.
// stdin: 3 4.5 word rest of line
// stdin: 7,8
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>
using namespace std;

template <class T>
void parse(initializer_list<const char *> texts, ios::fmtflags flags = ios::dec | ios::skipws) {
    for (const char *text : texts) {
        istringstream in(text);
        in.flags(flags);
        T value = T(1);
        in >> value;
        cout << value << '/' << in.rdstate() << '/';
        in.clear();
        cout << in.tellg() << ' ';
    }
    cout << '\n';
}

int main() {
    parse<int>({"", " ", "12", " -12x", "+", "x", "2147483648", "-2147483648", "-2147483649", "007", "1.5",
                "0x1f", "99999999999999999999999"});
    parse<unsigned>({"-1", "4294967296"});
    parse<long>({"0x1f", "Ff ", "0", "0xg"}, ios::hex);
    parse<short>({"0x1f", "017", "19", "08", "40000"}, ios::fmtflags());
    parse<double>({"1.5e3x", ".5", "5.", "1e", "1e+", "-", "1e999", "1.2.3", "inf", "-.5E-1,", "1-2"});
    parse<float>({"0.1", "1e50"});
    parse<bool>({"0", "1 ", "2", "x", ""});
    parse<bool>({"true", "false ", "trux", "fa"}, ios::boolalpha);

    int n, a, b;
    double x;
    string word, line;
    char comma;
    cin >> n >> x;
    char raw[8];
    scanf("%7s", raw);
    getline(cin >> ws, line);
    cin >> a >> comma >> b;
    cout << n << x << raw << '[' << line << ']' << a << comma << b << cin.peek() << bool(cin >> word)
         << cin.eof() << '\n';

    stringstream both;
    both << "alpha beta\ngamma;delta";
    both >> setw(3) >> word;
    both.ignore(100, ' ');
    both.getline(raw, 8);
    cout << word << raw << both.gcount();
    both.get(raw, 4);
    both.unget();
    cout << raw << char(both.get());
    both.getline(raw, 4);
    cout << raw << both.fail();
    both.clear();
    while (getline(both, word, ';')) cout << '<' << word << '>';
    both.clear();
    both.str("1 2 3 x");
    vector<int> values{istream_iterator<int>(both), istream_iterator<int>()};
    cout << values.size() << '\n';

    {
        ofstream out("notes.txt");
        out << "one\n" << 2 << endl;
    }
    ofstream("notes.txt", ios::app) << "three";
    fstream file("notes.txt");
    file.seekp(1);
    file.put('N');
    file.seekg(0);
    while (getline(file, line)) cout << line << '|';
    ifstream whole("notes.txt", ios::ate), missing("missing.txt");
    cout << whole.tellg() << !missing << missing.is_open();
    whole.seekg(0);
    ifstream moved = std::move(whole);
    cout << string(istreambuf_iterator<char>(moved), istreambuf_iterator<char>())
         << ifstream("notes.txt").rdbuf() << '\n';
}
