// A CSV file written, appended to, parsed and summarised.
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>
#include <algorithm>
#include <numeric>
#include <sys/stat.h>
#include <unistd.h>
using namespace std;
struct Row { string city; int year; double temp; auto key() const { return tie(city, year); } };
string trim(string s) { s.erase(0, s.find_first_not_of(" \t")); return s.erase(s.find_last_not_of(" \t\r") + 1); }
int main() {
    mkdir("results", 0777);
    const string path = string("results") + "/" + "t.csv";
    ofstream(path) << "city,year,temp\r\n Oslo ,2020,6.5\r\nLima,2021,19\r\n";
    fstream f(path.c_str(), fstream::in | fstream::out | fstream::app);
    f << "Lima,2019,18.25\nOslo,x,1\n" << flush; f.seekg(0);
    char head[32]; f.getline(head, sizeof head); cout << f.gcount() << endl;
    vector<Row> rows;
    for (string line; getline(f, line);) {
        stringstream ss{line}; vector<string> c;
        for (string cell; getline(ss, cell, ',');) c.emplace_back(trim(move(cell)));
        try { rows.push_back({c.at(0), stoi(c.at(1)), stod(c.at(2))}); c.at(3); } catch (invalid_argument &e) { cout << "bad " << e.what() << endl; } catch (out_of_range const &e) { cout << e.what() << endl; }
    }
    sort(rows.begin(), rows.end(), [](Row const &a, Row const &b) { return a.key() < b.key(); });
    streambuf *old = cout.rdbuf(); ostringstream cap; cout.rdbuf(cap.rdbuf());
    for (auto &r : rows) cout << r.city << r.year << ';';
    cout.rdbuf(old); cout << cap.str() << transform_reduce(rows.begin(), rows.end(), 0.0, plus<>(), mem_fn(&Row::temp)) << endl;
    struct stat st; stat(path.c_str(), &st); cout << st.st_size << " " << access("none", F_OK) << endl;
    ifstream missing; missing.exceptions(ifstream::failbit);
    try { missing.open("none"); } catch (const ifstream::failure &e) { cout << e.what() << endl; }
}
