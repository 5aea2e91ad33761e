// Accounts with an exception hierarchy, rethrowing and a command table.
// stdin: open ann 100
// stdin: take ann 250.5
// stdin: take bob 1
// stdin: open cy abc
// stdin: fly ann 2
// stdin: take ann 40
#include <iostream>
#include <functional>
#include <map>
#include <sstream>
#include <exception>
using std::cout; using std::string; using std::endl;
namespace bank::errors {
class Error : public std::exception { protected: string msg; public: Error(const string &m) : msg(m) {} virtual const char *what() const throw() { return msg.c_str(); } };
struct Funds : Error { double lack; Funds(double l) : Error("insufficient funds"), lack(l) {} };
struct Unknown : Error { using Error::Error; };
}
namespace err = bank::errors;
struct Audit { string n; ~Audit() { cout << "[" << n << (std::uncaught_exceptions() ? " aborted" : " done") << "]\n"; } };
class Bank {
    std::map<string, double> acc;
public:
    void open(const string &n, double v) { acc.emplace(n, v); }
    void take(const string &n, double v) { Audit a{n}; auto it = acc.find(n); if (it == acc.end()) throw err::Unknown("no " + n); if (it->second < v) throw err::Funds(v - it->second); it->second -= v; }
    void show() const { for (auto const &[k, v] : acc) cout << k << '=' << std::showpoint << v << endl; }
};
int main() {
    Bank b; std::map<string, void (Bank::*)(const string &, double)> cmd = {{"open", &Bank::open}, {"take", &Bank::take}};
    std::exception_ptr last;
    for (string c, n, v; std::cin >> c >> n >> v;) {
        try {
            try { if (!cmd.count(c)) throw "bad command"; (b.*cmd[c])(n, std::stod(v)); }
            catch (err::Funds &f) { cout << "short by " << f.lack << endl; throw; }
        } catch (const std::logic_error &e) { cout << "logic: " << e.what() << endl; }
        catch (const std::exception &e) { cout << e.what() << endl; last = std::current_exception(); }
        catch (const char *s) { cout << s << endl; }
    }
    try { std::rethrow_exception(last); } catch (err::Error e) { cout << "last: " << e.what() << endl; }
    b.show();
}
