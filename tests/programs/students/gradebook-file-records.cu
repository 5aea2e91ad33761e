// A gradebook class saved to a binary file and edited in place, in school style.
// stdin: 2
#include <iostream>
#include <fstream>
#include <iomanip>
#include <string.h>
#include <stdio.h>
using namespace std;
class student { int rollno; char name[20]; double per; char grade; void calculate() { grade = per >= 60 ? 'A' : per >= 33 ? 'B' : 'F'; }
public:
    void getdata(int r, const char n[], double p) { rollno = r; strncpy(name, n, 20); per = p; calculate(); }
    void showdata() const; int retrollno() const { return rollno; } } st;
void student::showdata() const { cout << rollno << setw(10) << name << setw(8) << setprecision(3) << per << setw(3) << grade << endl; }
fstream fp;
void display_all() { fp.open("student.dat", ios::in | ios::binary); if (!fp) { cout << "no file\n"; fp.clear(); return; } while (fp.read(reinterpret_cast<char *>(&st), sizeof(student))) st.showdata(); fp.close(); }
int main() {
    display_all(); const char *names[] = {"Asha", "Ravi", "Meena"};
    for (int i = 0; i < 3; i++) { ofstream out; out.open("student.dat", ios::binary | ios::app); st.getdata(i + 1, names[i], 25.55 * (i + 1)); out.write((char *)&st, sizeof(st)); }
    int n; cin >> n; bool found = false; fp.open("student.dat", ios::binary | ios::in | ios::out);
    while (!fp.eof() && found == false) { fp.read((char *)&st, sizeof(student)); if (st.retrollno() == n) { st.getdata(n, "Ravi K", 99.99); int pos = (-1) * static_cast<int>(sizeof(st)); fp.seekp(pos, ios::cur); fp.write((char *)&st, sizeof(student)); found = true; } }
    fp.seekg(0, ios::beg); ofstream tmp("temp.dat", ios::out);
    while (fp.read((char *)&st, sizeof(student))) if (st.retrollno() != 1) tmp.write((char *)&st, sizeof(student));
    tmp.close(); fp.close(); remove("student.dat"); rename("temp.dat", "student.dat"); display_all();
}
