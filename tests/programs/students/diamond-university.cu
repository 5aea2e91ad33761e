// Virtual inheritance in a university's staff list.
#include <iostream>
#include <cstring>
using namespace std;
class Person {
protected:
    char *name; mutable int asked;
public:
    Person(const char *n = "nobody") : name(strcpy(new char[strlen(n) + 1], n)), asked(0) { cout << "Person " << name << "\n"; }
    Person(const Person &o) : name(strcpy(new char[strlen(o.name) + 1], o.name)), asked(o.asked) { cout << "copy\n"; }
    Person &operator=(Person o) { swap(name, o.name); return *this; }
    virtual ~Person() { cout << "~Person " << name << " " << asked << "\n"; delete[] name; }
    virtual void show(int indent = 1) const { cout.width(indent); cout << ">" << name; asked++; }
};
class Student : virtual public Person { public: int credits; Student(const char *n, int c) : Person(n), credits(c) {} void show(int indent = 5) const { Person::show(indent); cout << " credits " << credits; } };
class Employee : public virtual Person { public: float pay; Employee(const char *n, float p) : Person(n), pay(p) {} ~Employee() { show(); cout << " leaves\n"; } };
class Assistant : public Student, private Employee {
public:
    using Employee::pay;
    Assistant(const char *n) : Person(n), Student("s", 30), Employee("e", 1234.5f) {}
    void show(int i) const { Student::show(i); cout.setf(ios::fixed, ios::floatfield); cout.precision(1); cout << " pay " << pay; }
};
void byValue(Person p) { p.show(); cout << endl; }
int main() {
    Person *all[] = {new Student("Sam", 12), new Employee("Eve", 10), (Student *)new Assistant("Al"), new Person};
    for (unsigned i = 0; i < sizeof(all) / sizeof(*all); i++) { all[i]->show(); cout << endl; }
    byValue(*all[2]);
    if (Assistant *a = dynamic_cast<Assistant *>(all[2])) { Assistant b = *a; b.pay *= 2; *a = b; }
    cout << sizeof(Person) << " " << sizeof(Student) << " " << sizeof(Assistant) << endl;
    for (Person *p : all) delete p;
}
